"""Telltales of planted grammars, and the online learner against the batch one."""

from pathlib import Path

from bench_approximations import get_bound_options
from bench_learning import LATIN, STRUCTURES, SentenceSampler
from harness import (Setup, format_duration, measure_peak_megabytes, report, require, run,
                     run_fastest)

TIMEOUT = 20
REQUIRED_TELLTALES = ("w100-k1-n1000", "w30-k2-n300")


def time_telltales(setup: Setup) -> None:
    """Each is proved once more from outside, by `lower` and `equal`."""
    sample, lower = setup.scratch / "telltale.sample", setup.scratch / "lower.cg"
    for name in (*REQUIRED_TELLTALES, "w100-k2-n2000", "w100-k3-n1000"):
        stem = setup.data / "planted" / name
        grammar, options = stem.with_suffix(".cg"), get_bound_options(stem)
        result = run_fastest(setup.roughcat("telltale", grammar, *options, "-o", sample,
                                            "--timeout", str(TIMEOUT)))
        require(result.status in (0, 3), f"telltale of {name}: {result.err}")
        measured = f"over {TIMEOUT} s"
        if result.status == 0:
            require(run(setup.roughcat("lower", sample, *options, "-o", lower)).status == 0
                    and run(setup.roughcat("equal", lower, grammar)).status == 0,
                    f"LA of the telltale of {name} is its language")
            lines = sample.read_text(encoding="utf-8").splitlines()
            words = sum(len(line.split()) for line in lines)
            measured = f"{len(lines)} examples, {words} words, {format_duration(result.seconds)}"
        label = f"`telltale` of `{name}.cg` under its bounds"
        if name in REQUIRED_TELLTALES:
            report(label, measured, "proved", result.status == 0)
        else:
            report(label, measured)


def time_online(setup: Setup, label: str, sample: Path, *options: str) -> None:
    batch_grammar, online_grammar = setup.scratch / "batch.cg", setup.scratch / "online.cg"
    batch = run_fastest(setup.roughcat("learn", sample, *options, "-o", batch_grammar))
    command = setup.roughcat("learn", "--online", sample, *options, "-o", online_grammar)
    online = run_fastest(command)
    require(batch.status == online.status == 0
            and batch_grammar.read_bytes() == online_grammar.read_bytes(),
            f"{label}: both learners end at RG(D)")
    ratio = online.seconds / batch.seconds
    report(f"`learn --online` on a million f-structures, {label}",
           f"{format_duration(online.seconds)}, {ratio:.1f}× the batch learner; "
           f"{online.err.split()[-1]} changes of mind; {measure_peak_megabytes(command):.0f} MB",
           "at most 3×", ratio <= 3)


def time_online_corpora(setup: Setup) -> None:
    sample = setup.scratch / "text.sample"
    for words in (1000, 100_000):
        sampler = SentenceSampler(words, LATIN, (3, 10))
        with sample.open("w", encoding="utf-8") as lines:
            lines.writelines(sampler.sentence() + "\n" for _ in range(STRUCTURES))
        time_online(setup, f"{words:,} words, k = 1", sample, "-k", "1")
        time_online(setup, f"{words:,} words, least k", sample)


BENCHMARKS = [time_telltales, time_online_corpora]
