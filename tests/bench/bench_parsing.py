"""Parsing and membership: CommandTalk beside NLTK, and the Parallel Meaning Bank."""

import sys
from pathlib import Path

from harness import (Setup, format_duration, measure_peak_megabytes, report, require, run,
                     run_fastest)

# Debian's python3-nltk belongs to the system's interpreter, which need not be the one in use.
INTERPRETERS = (sys.executable, "/usr/bin/python3")

NLTK_COUNTS = """
import sys, nltk
grammar = nltk.CFG.fromstring(open(sys.argv[1], encoding="latin-1").read())
parser = nltk.parse.chart.LeftCornerChartParser(grammar)
for line in open(sys.argv[2], encoding="latin-1"):
    try:
        print(sum(1 for _ in parser.parse(line.split())))
    except ValueError:  # an unknown word
        print(0)
"""


def find_nltk_interpreter() -> str | None:
    return next((python for python in INTERPRETERS
                 if Path(python).exists() and run([python, "-c", "import nltk"]).status == 0), None)


def get_first_column(text: str) -> list[str]:
    return [line.split("\t")[0] for line in text.splitlines()]


def time_commandtalk(setup: Setup) -> None:
    grammar = setup.data / "nltk/commandtalk.cfg"
    lines = (setup.data / "nltk/commandtalk_sentences.txt").read_text("latin-1").splitlines()
    rows = [line.split(" : ", 1) for line in lines if line[:1].isdigit()]
    published = [count for count, _ in rows]
    sentences = setup.scratch / "sentences.txt"
    sentences.write_text("".join(f"{sentence}\n" for _, sentence in rows), "latin-1")
    ours = run_fastest(setup.roughcat("parse", grammar, "--count", "--file", sentences,
                                      "--encoding", "latin1"))
    require(len(rows) == 162 and get_first_column(ours.out) == published, "all counts as published")
    label = "`parse --count` on the 162 CommandTalk sentences"
    measured = f"all counts as published; {format_duration(ours.seconds)}"
    python = find_nltk_interpreter()
    if not python:
        report(label, f"{measured}; NLTK is not installed")
        return
    theirs = run([python, "-c", NLTK_COUNTS, grammar, sentences])
    require(get_first_column(theirs.out) == published, "NLTK's counts as published")
    ratio = theirs.seconds / ours.seconds
    report(label, f"{measured}; NLTK {format_duration(theirs.seconds)}, {ratio:.0f}×",
           "50× faster than NLTK's left-corner parser", ratio >= 50)


def time_pmb_membership(setup: Setup) -> None:
    grammar = setup.data / "pmb/en.cg"
    for name, members in (("en-heldout", 925), ("en-swapped", 82)):
        tested = run(setup.roughcat("member", grammar, setup.data / f"pmb/{name}.sample"))
        require(get_first_column(tested.out).count("yes") == members,
                f"{members} members in {name}")
    sample = setup.data / "pmb/en.sample"
    repeated = setup.scratch / "repeated.sample"
    repeated.write_bytes(sample.read_bytes() * 154)
    for path, name, lines in ((sample, "`pmb/en.sample`", 6517),
                              (repeated, "that file 154 times over", 6517 * 154)):
        for level, kind in (("f", "f-structures"), ("string", "strings")):
            command = setup.roughcat("member", grammar, path, "--level", level)
            tested = run_fastest(command)
            require(get_first_column(tested.out) == ["yes"] * lines, f"all {kind} are members")
            report(f"`member` on {name}, {lines:,} {kind}",
                   f"all yes; {format_duration(tested.seconds)}, "
                   f"{measure_peak_megabytes(command):.0f} MB")


BENCHMARKS = [time_commandtalk, time_pmb_membership]
