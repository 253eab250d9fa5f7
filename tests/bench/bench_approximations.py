"""`lower`, `classify` and `boundary`, with the times of a baseline program beside them."""

import json
import math
import random
import statistics
from collections.abc import Sequence
from pathlib import Path

from harness import (Run, Setup, format_duration, measure_peak_megabytes, report, require, run,
                     run_fastest)

TIMEOUT = 10
LONG_TIMEOUT = 60
SHARD_COUNT = 8
GLOBAL_K = ("-k", "2")

Arguments = Sequence[str | Path]

# Each type, with its weight among the words.
CATEGORIES = (("np", 4), ("n", 8), ("np/n", 2), ("n/n", 4), ("np\\S", 3), ("(np\\S)/np", 4),
              ("((np\\S)/np)/np", 1), ("(np\\S)/S", 1), ("(n\\n)/np", 2), ("(S\\S)/S", 1),
              ("(np\\S)\\(np\\S)", 2), ("(n\\n)/(np\\S)", 1))


def get_bound_options(stem: Path) -> Arguments:
    return ("-k", "1", "--bounds", stem.with_suffix(".bounds"))


def list_verdicts(result: Run) -> list[str]:
    return [line.split("\t")[0] for line in result.out.splitlines()]


def format_time(seconds: float) -> str:
    return "timeout" if math.isinf(seconds) else format_duration(seconds)


def time_command(program: Arguments, arguments: Arguments, timeout: int = TIMEOUT) -> float:
    """Infinite if the verdict is unknown."""
    result = run_fastest([*program, *arguments, "--timeout", str(timeout)])
    require(result.status in (0, 3), f"{arguments}: {result.err}")
    return math.inf if result.status else result.seconds


def compare_with_baseline(setup: Setup, seconds: float, arguments: Arguments) -> str:
    if not setup.baseline:
        return format_time(seconds)
    baseline = time_command([setup.baseline, "-j", "1"], arguments)
    return f"{format_time(seconds)}; baseline {format_time(baseline)}"


def check_lower(setup: Setup, stem: Path, options: Arguments, lower: Path) -> None:
    """LA contains the sample, and agrees with whichever files lie beside that."""
    sample, queries = stem.with_suffix(".sample"), stem.with_suffix(".queries")
    claims = [("include", sample, lower), ("include", lower, stem.with_suffix(".cg"))]
    if options == GLOBAL_K:
        claims.append(("equal", lower, stem.with_suffix(".timbuk")))
    for claim in claims:
        require(not claim[2].exists() or run(setup.roughcat(*claim)).status == 0, f"{claim}")
    if queries.exists():
        regions = list_verdicts(run(setup.roughcat("classify", sample, queries, *options)))
        members = list_verdicts(run(setup.roughcat("member", lower, queries)))
        require(bool(members) and [region == "certain" for region in regions]
                == [member == "yes" for member in members], f"LA of {stem} agrees with classify")


def time_lower(setup: Setup, stem: Path, options: Arguments, timeout: int = TIMEOUT,
               threads: int = 1) -> float:
    lower = setup.scratch / "lower.cg"
    arguments: Arguments = ("lower", stem.with_suffix(".sample"), *options, "-o", lower)
    seconds = time_command(setup.roughcat(threads=threads), arguments, timeout)
    if not math.isinf(seconds):
        check_lower(setup, stem, options, lower)
    return seconds


def report_lower(setup: Setup, stem: Path, options: Arguments, timeout: int = TIMEOUT) -> float:
    seconds = time_lower(setup, stem, options, timeout)
    report(f"`lower` on `{stem.parent.name}/{stem.name}`, "
           + ("its bounds" if "--bounds" in options else f"k = {options[1]}"),
           compare_with_baseline(setup, seconds, ("lower", stem.with_suffix(".sample"), *options)),
           f"{timeout} s", not math.isinf(seconds))
    return seconds


def list_ladder(setup: Setup) -> list[Path]:
    return sorted(path.with_suffix("") for path in (setup.data / "ladder").glob("*.sample"))


def lower_on_the_ladder(setup: Setup) -> None:
    median = statistics.median(report_lower(setup, stem, GLOBAL_K) for stem in list_ladder(setup))
    report("`lower -k 2` on the ladder, median", format_time(median), "1 s", median < 1)
    stem = setup.data / "planted" / "w30-k2-n300"
    report_lower(setup, stem, GLOBAL_K, 15)
    peak = measure_peak_megabytes(setup.roughcat("lower", stem.with_suffix(".sample"), *GLOBAL_K))
    report("Its peak memory", f"{peak:.0f} MB", "1 GB", peak < 1024)


def lower_at_its_limits(setup: Setup) -> None:
    for name in ("w30-k2-n3000", "w100-k2-n2000"):
        report_lower(setup, setup.data / "planted" / name, GLOBAL_K, LONG_TIMEOUT)
    for stem in list_ladder(setup):
        if stem.name.startswith(("w6-", "w10-")):
            report_lower(setup, stem, ("-k", "3"), LONG_TIMEOUT)


def lower_under_bounds(setup: Setup) -> None:
    for name in ("w30-k2-n300", "w30-k2-n3000", "w100-k2-n300", "w100-k2-n2000", "w100-k3-n1000",
                 "w1000-k2-n10000"):
        stem = setup.data / "planted" / name
        report_lower(setup, stem, get_bound_options(stem))


def lower_in_parallel(setup: Setup) -> None:
    for name, k in (("ladder/w15-n100", "2"), ("planted/w30-k2-n300", "2"),
                    ("ladder/w10-n100", "3")):
        stem, options = setup.data / name, ("-k", k)
        two_threads = time_lower(setup, stem, options, LONG_TIMEOUT, threads=2)
        whole = time_lower(setup, stem, options, LONG_TIMEOUT)
        report(f"`lower -k {k}` on `{name}`, two threads", f"{whole / two_threads:.2f}×", "1.6×",
               whole / two_threads >= 1.6)
        parts = [setup.scratch / f"part{index}.timbuk" for index in range(SHARD_COUNT)]
        slowest = max(time_command(setup.roughcat(), (
            "lower", stem.with_suffix(".sample"), *options, "-o", part,
            "--shard", f"{index + 1}/{SHARD_COUNT}"), LONG_TIMEOUT)
            for index, part in enumerate(parts))
        meet = setup.scratch / "meet.timbuk"
        run(setup.roughcat("meet", *parts, "-o", meet))
        require(run(setup.roughcat("equal", meet, setup.scratch / "lower.cg")).status == 0,
                "the meet of the shards is LA")
        report(f"The slowest of its {SHARD_COUNT} shards", f"{whole / slowest:.2f}×", "3×",
               whole / slowest >= 3)


def classify_under_k(setup: Setup) -> None:
    """On the ladder, the queries are 50 members of one hypothesis."""
    grammar, queries = setup.scratch / "hypothesis.cg", setup.scratch / "queries.sample"
    for stem in list_ladder(setup):
        sample = stem.with_suffix(".sample")
        run(setup.roughcat("learn", sample, *GLOBAL_K, "-o", grammar))
        run(setup.roughcat("generate", grammar, "--max-words", "8", "--random", "50",
                           "-o", queries))
        arguments: Arguments = ("classify", sample, queries, *GLOBAL_K)
        seconds = time_command(setup.roughcat(), arguments)
        report(f"`classify -k 2` on `{stem.name}`",
               compare_with_baseline(setup, seconds, arguments), "2 s", seconds < 2)
    for name in ("w30-k2-n300", "w30-k2-n3000", "w100-k2-n2000"):
        stem = setup.data / "planted" / name
        for options in (GLOBAL_K, get_bound_options(stem)):
            arguments = ("classify", stem.with_suffix(".sample"), stem.with_suffix(".queries"),
                         *options)
            seconds = time_command(setup.roughcat(), arguments)
            report(f"`classify` on `{name}`, {'k = 2' if options == GLOBAL_K else 'its bounds'}",
                   compare_with_baseline(setup, seconds, arguments), "3 s", seconds < 3)


def plant_grammar(setup: Setup, seed: int, words: int, examples: int) -> Path:
    """A 2-valued grammar, and examples drawn evenly from those of up to 3, 5 and 8 words."""
    generator = random.Random(seed)
    names, weights = zip(*CATEGORIES)
    lexicon = [{names[word] if word < len(names) else generator.choices(names, weights)[0],
                *generator.choices(names, weights, k=int(generator.random() < 0.3))}
               for word in range(words)]
    stem = setup.scratch / "planted"
    stem.with_suffix(".cg").write_text("".join(
        f"w{word} : {', '.join(sorted(types))}\n" for word, types in enumerate(lexicon)))
    stem.with_suffix(".bounds").write_text("".join(
        f"w{word} {len(types)}\n" for word, types in enumerate(lexicon)))
    for suffix, count, draw in ((".sample", examples, seed), (".queries", 60, seed + 1000)):
        stem.with_suffix(suffix).write_text("".join(
            run(setup.roughcat("generate", stem.with_suffix(".cg"), "--max-words", str(length),
                               "--random", str(count // 3), "--seed", str(draw))).out
            for length in (3, 5, 8)))
    return stem


def lower_on_other_seeds(setup: Setup) -> None:
    for words, examples, has_bounds in ((30, 300, True), (100, 2100, True), (300, 6000, True),
                                        (15, 90, False)):
        rows = []
        for seed in range(5):
            stem = plant_grammar(setup, seed, words, examples)
            options = get_bound_options(stem) if has_bounds else GLOBAL_K
            rows.append(compare_with_baseline(setup, time_lower(setup, stem, options),
                                              ("lower", stem.with_suffix(".sample"), *options)))
        report(f"`lower` on five new grammars of {words} words and {examples:,} examples, "
               + ("their bounds" if has_bounds else "k = 2"), " / ".join(rows))


def measure_boundary(setup: Setup, name: str) -> None:
    """The sizes of LA are checked against `count` on the result of `lower`."""
    stem = setup.data / "planted" / name
    problem = [stem.with_suffix(".sample"), *get_bound_options(stem)]
    lower = setup.scratch / "lower.cg"
    require(run(setup.roughcat("lower", *problem, "-o", lower)).status == 0, "LA is found")
    result = run(setup.roughcat("boundary", *problem, "--max-words", "30", "--json",
                                "--timeout", str(TIMEOUT)))
    rows = json.loads(result.out)["lengths"]
    counted = run(setup.roughcat("count", lower, "--max-words", str(len(rows))))
    require(counted.out.splitlines() == [f"{row['words']}\t{row['lower']}" for row in rows],
            "boundary agrees with count")
    structures = int(rows[-1]["upper"]) + int(rows[-1]["impossible"])
    report(f"`boundary` on `{name}` under its bounds, within {TIMEOUT} s",
           f"up to {len(rows)} words ({structures:.2g} f-structures of that length)")


def boundary_under_bounds(setup: Setup) -> None:
    for name in ("w100-k1-n1000", "w30-k2-n3000"):
        measure_boundary(setup, name)


BENCHMARKS = [lower_on_the_ladder, lower_under_bounds, lower_in_parallel, classify_under_k,
              lower_on_other_seeds, lower_at_its_limits, boundary_under_bounds]
