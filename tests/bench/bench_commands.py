"""Every command, and the C API, on a generated lexicon and on one ten times its size; then the
extreme inputs under a cap of 2 GB."""

import random
from pathlib import Path

from harness import Setup, format_duration, report, require, run, run_fastest

CLOSED = [r"np/n", r"(n\n)/np", r"((np\S)\(np\S))/np", r"(np\S)/S", r"(S\S)/S", r"(np\S)/(np\S)"]
OPEN = ["np", "n", "n", "n/n", r"np\S", r"(np\S)/np", r"((np\S)/np)/np", r"(np\S)\(np\S)"]

# {rigid} is a lexicon; {wide} gives one word in five a second type, and {other} one in seven.
COMMANDS = [
    ("learn {rigid_sample}", 0), ("learn {wide_sample} --bounds {bounds}", 0),
    ("learn {wide_sample} --method optimal", 0), ("learn {rigid_sample} --online", 0),
    ("lower {rigid_sample}", 0), ("classify {rigid_sample} {queries}", 0),
    ("boundary {rigid_sample} --max-words 2", 0), ("telltale {rigid}", 0),
    ("include {rigid} {wide} --proof {proof}", 0), ("check {proof} {rigid} {wide}", 0),
    ("equal {wide} {other} --smallest", 1), ("include {wide} {other} --level string", 1),
    ("empty {wide}", 1), ("compare {rigid} {wide} {other}", 0), ("meet {wide} {other}", 0),
    ("join {wide} {other}", 0), ("diff {wide} {other}", 0), ("complement {wide}", 0),
    ("minimize {wide}", 0), ("member {wide} {wide_sample}", 0),
    ("member {wide} {wide_sample} --level string", 0), ("parse {wide} --count -f {wide_sample}", 0),
    ("count {wide} --max-words 30", 0), ("generate {wide} --max-words 12 --random 10000", 0),
    ("info {wide}", 0), ("convert {wide} --to timbuk", 0), ("draw {wide} --to svg", 0),
]

WORKLOADS = [
    ("cg to cfg", "{wide}"), ("certificates", "{rigid} {wide}"), ("compare", "{wide} {other}"),
    ("meet", "{wide} {other}"), ("diff", "{wide} {other}"), ("minimize", "{wide} {wide}"),
    ("parse", "{wide} {wide_sample}"), ("rigid", "{rigid_sample}"), ("optimal", "{wide_sample}"),
]


def make_inputs(setup: Setup, words: int) -> dict[str, Path]:
    """Lexicons of that many words, and samples of ten sentences a word."""
    generator = random.Random(words)
    names = {"rigid": "cg", "wide": "cg", "other": "cg", "bounds": "bounds", "proof": "proof",
             "rigid_sample": "sample", "wide_sample": "sample", "queries": "sample"}
    files = {name: setup.scratch / f"{name}{words}.{extension}" for name,
             extension in names.items()}
    first = [CLOSED[index % len(CLOSED)] if index < 18 else generator.choice(OPEN)
             for index in range(words)]
    for name, period in (("rigid", words + 1), ("wide", 5), ("other", 7)):
        files[name].write_text("".join(
            f"w{index} : {category}"
            f"{', ' + generator.choice(OPEN) if (index + 1) % period == 0 else ''}\n"
            for index, category in enumerate(first)))
    files["bounds"].write_text("".join(f"w{index} {2 if (index + 1) % 5 == 0 else 1}\n"
                                       for index in range(words)))
    for name, grammar, count, seed in (("rigid_sample", "rigid", 10 * words, 1),
                                       ("wide_sample", "wide", 10 * words, 2),
                                       ("queries", "wide", 100, 3)):
        drawn = run(setup.roughcat("generate", files[grammar], "--max-words", "8", "--random",
                                   str(count), "--seed", str(seed), "-o", files[name]))
        require(drawn.status == 0, drawn.err)
    return files


def format_growth(small: float, large: float) -> str:
    return f"{format_duration(small)}, {format_duration(large)}: {large / small:.1f}×"


def time_scaling(setup: Setup) -> None:
    sizes = [make_inputs(setup, words) for words in (300, 3000)]
    report("Start-up: `help`",
           format_duration(run_fastest(setup.roughcat("help"), run_count=50).seconds))
    for line, status in COMMANDS:
        runs = [run_fastest(setup.roughcat(*line.format(**files).split(), "--timeout", "10"))
                for files in sizes]
        require(all(result.status in (status, 3) for result in runs), f"{line}: {runs[-1].err}")
        ended = " (ended by --timeout)" if any(result.status == 3 for result in runs) else ""
        label = line.replace("{", "").replace("}", "")
        report(f"`{label}`", format_growth(runs[0].seconds, runs[1].seconds) + ended)
    program = setup.build / "tests/bench/workload"
    for name, operands in WORKLOADS:
        runs = [run([program, name, *operands.format(**files).split()]) for files in sizes]
        require(all(result.status == 0 for result in runs), name)
        report(f"C API: {name}",
               format_growth(*(float(result.out.split("\t")[1]) for result in runs)))
    tiny = sorted((float(seconds), name) for name, seconds
                  in (line.split("\t") for line in run([program]).out.splitlines()))
    report(f"C API: {len(tiny)} jobs on inputs of a few words, each in a new context",
           f"median {format_duration(tiny[len(tiny) // 2][0])}, "
           f"slowest {format_duration(tiny[-1][0])} ({tiny[-1][1]})")


def time_extreme_inputs(setup: Setup) -> None:
    deep, long, doubling, grammar = (setup.scratch / name for name in
                                     ("deep.sample", "long.txt", "doubling.sample", "g.cg"))
    deep.write_text("(a " * 10**6 + "b" + ")1" * 10**6 + "\n")
    long.write_text("a " * 19999 + "b\n")
    doubling.write_text("".join(f"((w{index + 1} w{index})1 w{index})1\n" for index in range(1000)))
    grammar.write_text("a : S/S\nb : S\n")
    cases: list[tuple[str, list[str | Path], int]] = [
        ("a million deep: `learn`", ["learn", deep], 0),
        ("a million deep: `member`", ["member", grammar, deep], 0),
        ("a million deep: `include`", ["include", deep, grammar], 0),
        ("20,000 words: `member` refuses", ["member", grammar, long], 2),
        ("`complement` of A693", ["complement", setup.data / "artmc/A693"], 0),
        ("1,000 doubling types: the automaton", ["learn", doubling, "--to", "timbuk"], 0),
        ("1,000 doubling types: `classify`", ["classify", doubling, doubling], 0),
    ]
    for label, arguments, status in cases:
        capped = run(["sh", "-c", 'ulimit -v 2000000; exec "$@"', "sh",
                      *setup.roughcat(*arguments, "--timeout", "30")])
        require(capped.status == status, f"{label}: {capped.err}")
        report(f"Under 2 GB, {label}", format_duration(capped.seconds))


BENCHMARKS = [time_scaling, time_extreme_inputs]
