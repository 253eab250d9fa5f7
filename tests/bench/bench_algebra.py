"""Meet and reduction against VATA, counting, and the algebra on real lexicons."""

from dataclasses import dataclass
from pathlib import Path

from harness import (Command, Run, Setup, format_duration, geometric_mean, measure_peak_megabytes,
                     report, require, run, run_fastest)

MIN_PEER_SECONDS = 0.05
VATA_TIMEOUT = 5


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: Run
    theirs: Run

    @property
    def ratio(self) -> float:
        return self.theirs.seconds / self.ours.seconds


def save_output(setup: Setup, name: str, result: Run) -> Path:
    require(result.status == 0, f"no {name}: {result.err}")
    path = setup.scratch / name
    path.write_text(result.out)
    return path


def claim_holds(setup: Setup, claim: str, first: Path, second: Path) -> bool:
    return run(setup.roughcat(claim, first, second)).status == 0


def check_small_cases(setup: Setup) -> None:
    directory = setup.data / "timbuk-small"
    cases = 0
    for listing, command in (("intersection_timbuk.txt", "meet"), ("union_timbuk.txt", "join")):
        for line in (directory / listing).read_text().splitlines():
            if line.strip():
                left, right, expected = (directory / name for name in line.split())
                result = save_output(setup, "result.timbuk",
                                     run(setup.roughcat(command, left, right)))
                require(claim_holds(setup, "equal", result, expected),
                        f"{command} gives {expected}")
                cases += 1
    report("timbuk-small: intersections and unions", f"{cases} of {cases} equal", "all", True)


def compare_with_vata(name: str, ours: Command, theirs: Command) -> Comparison | None:
    """None if VATA is too quick for the comparison."""
    peer = run_fastest(theirs, timeout=VATA_TIMEOUT)
    if peer.seconds < MIN_PEER_SECONDS:
        return None
    return Comparison(name, run_fastest(ours, run_count=5), peer)


def report_ratios(name: str, comparisons: list[Comparison]) -> None:
    worst = min(comparisons, key=lambda item: item.ratio)
    mean = geometric_mean([item.ratio for item in comparisons])
    stopped = sum(item.theirs.timed_out for item in comparisons)
    report(f"{name}, the {len(comparisons)} on which VATA takes 50 ms "
           f"({stopped} stopped at {VATA_TIMEOUT} s)",
           f"{mean:.0f}× in the geometric mean, {worst.ratio:.1f}× at worst ({worst.name})",
           "10×", mean >= 10)


def time_meets(setup: Setup) -> None:
    directory = setup.data / "artmc"
    names = sorted(path.name for path in directory.iterdir())
    named = [("A369", "A387"), ("A693", "A694")]
    comparisons = []
    for first, second in dict.fromkeys([*named, *zip(names[::4], names[1::4])]):
        left, right = directory / first, directory / second
        command = setup.roughcat("meet", left, right)
        ours = run_fastest(command)
        meet = save_output(setup, "meet.timbuk", ours)
        require(claim_holds(setup, "include", meet, left)
                and claim_holds(setup, "include", meet, right),
                f"the meet of {first} and {second} is in both")
        if (first, second) in named:
            report(f"`meet` of {first} and {second}",
                   f"{format_duration(ours.seconds)}, {measure_peak_megabytes(command):.0f} MB")
        item = setup.vata and compare_with_vata(f"{first}, {second}", command,
                                                [setup.vata, "isect", left, right])
        if item:
            comparisons.append(item)
            require(item.theirs.timed_out or
                    claim_holds(setup, "equal", meet,
                                save_output(setup, "vata.timbuk", item.theirs)),
                    f"the meet of {first} and {second} is VATA's")
    if comparisons:
        report_ratios("`meet` of ARTMC pairs", comparisons)


def time_reductions(setup: Setup) -> None:
    comparisons = []
    for path in sorted((setup.data / "artmc").iterdir()):
        command = setup.roughcat("minimize", "--reduce", path)
        reduced = save_output(setup, "reduced.timbuk", run(command))
        require(claim_holds(setup, "equal", reduced, path), f"{path.name} keeps its language")
        item = setup.vata and compare_with_vata(path.name, command, [setup.vata, "red", path])
        if item:
            comparisons.append(item)
            require(item.theirs.timed_out
                    or item.ours.out.count("->") <= item.theirs.out.count("->"),
                    f"{path.name} has no more rules than VATA leaves")
    if comparisons:
        report_ratios("`minimize --reduce` of ARTMC automata", comparisons)


def time_counts(setup: Setup) -> None:
    grammar = setup.data / "pmb" / "en.cg"
    command = setup.roughcat("count", grammar, "--max-words", "200")
    counted = run_fastest(command)
    numbers = [int(line.split("\t")[1]) for line in counted.out.splitlines()]
    listed = run(setup.roughcat("generate", grammar, "--max-words", "2")).out.splitlines()
    require(len(numbers) == 200 and sum(numbers[:2]) == len(set(listed)) == len(listed),
            "the first counts are those of the listed members")
    minimal = save_output(setup, "minimal.cg", run(setup.roughcat("minimize", grammar)))
    require(run(setup.roughcat("count", minimal, "--max-words", "200")).out == counted.out,
            "another grammar of the language has the same counts")
    report("`count --max-words 200` on pmb/en.cg",
           f"{format_duration(counted.seconds)}, {measure_peak_megabytes(command):.0f} MB; "
           f"the last count has {len(str(numbers[-1]))} digits", "exact", True)


def count_entries(setup: Setup, grammar: Path) -> int:
    facts = run(setup.roughcat("info", grammar, "--level", "string")).out
    return int(dict(line.split("\t") for line in facts.splitlines())["entries"])


def time_lexicons(setup: Setup) -> None:
    english = setup.data / "pmb" / "en.cg"
    result = run_fastest(setup.roughcat("minimize", english))
    minimal = save_output(setup, "minimal.cg", result)
    require(claim_holds(setup, "equal", minimal, english), "minimising keeps the language")
    require(run(setup.roughcat("minimize", minimal)).out == result.out, "it is canonical")
    report(f"`minimize` of pmb/en.cg, {count_entries(setup, english):,} entries",
           f"{format_duration(result.seconds)}, {count_entries(setup, minimal):,} entries")

    directory = setup.data / "lexicons"
    lines = (directory / "depccg-en.cg").read_text().splitlines(keepends=True)
    fewer = setup.scratch / "fewer.cg"
    fewer.write_text("".join(line for number, line in enumerate(lines) if number % 50 != 3))
    operands = [fewer, directory / "depccg-en-99.cg"]
    result = run_fastest(setup.roughcat("meet", *operands))
    meet = save_output(setup, "meet.cg", result)
    require(all(claim_holds(setup, "include", meet, item) for item in operands),
            "the meet is in both")
    report("`meet` of depccg-en-99.cg and depccg-en.cg less every 50th word",
           f"{format_duration(result.seconds)}, {count_entries(setup, meet):,} entries")


BENCHMARKS = [check_small_cases, time_meets, time_reductions, time_counts, time_lexicons]
