"""The search for a hypothesis, against Z3 and on samples that Z3 does not solve."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import Run, Setup, format_duration, geometric_mean, report, require, run, run_fastest

TIMEOUT = 60
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\(|\)[12]|[^\s()]+')


@dataclass(frozen=True)
class Problem:
    name: str
    k: int | None = None  # None: under the sample's own bounds
    level: str = "f"
    solvable: bool = True

    def __str__(self) -> str:
        kind = {"f": "", "p": " as p-structures", "string": " as strings"}[self.level]
        grammars = "its bounds" if self.k is None else f"k = {self.k}"
        return f"`{self.name}`{kind}, {grammars}" + ("" if self.solvable else ", no hypothesis")

    def path(self, setup: Setup, extension: str) -> Path:
        return setup.data / f"{self.name}.{extension}"

    def bounds(self, setup: Setup) -> dict[str, int]:
        lines = self.path(setup, "bounds").read_text().splitlines()
        pairs = (line.rsplit(maxsplit=1) for line in lines)
        return {word.strip('"'): self.k or int(bound) for word, bound in pairs}

    def options(self, setup: Setup) -> list[str | Path]:
        return ["-k", str(self.k)] if self.k else ["--bounds", self.path(setup, "bounds")]


def encode_smt(sample: Path, bounds: dict[str, int]) -> str:
    """A datatype of types, a constant for each slot and each argument, and a disjunction for each
    token."""
    numbers = {word: number for number, word in enumerate(bounds)}
    lines = ["(declare-datatypes ((T 0)) (((S) (over (r T) (a T)) (under (q T) (b T)))))"]
    lines += [f"(declare-const w{numbers[word]}_{slot} T)"
              for word, bound in bounds.items() for slot in range(bound)]
    for sentence in sample.read_text().splitlines():
        # From the right, each bracket's index comes before its parts, and its right part first.
        pending = ["S"]
        for token in reversed(TOKEN.findall(sentence)):
            if token in (")1", ")2"):
                result, argument = pending.pop(), f"x{len(lines)}"
                lines.append(f"(declare-const {argument} T)")
                pending += ([f"(over {result} {argument})", argument] if token == ")1"
                            else [argument, f"(under {result} {argument})"])
            elif token != "(":
                word, expected = token.strip('"'), pending.pop()
                slots = (f"(= w{numbers[word]}_{slot} {expected})" for slot in range(bounds[word]))
                lines.append(f"(assert (or {' '.join(slots)}))")
    return "\n".join([*lines, "(check-sat)\n"])


def require_hypothesis(setup: Setup, sample: Path, text: str, bounds: dict[str, int]) -> None:
    grammar = setup.scratch / "learned.cg"
    grammar.write_text(text)
    require(run(setup.roughcat("member", grammar, sample)).status == 0, "it generates the sample")
    sizes: Counter[str] = Counter()
    for line in text.splitlines():
        if not line.startswith("%"):
            word, types = line.rsplit(" : ", 1)
            sizes[word.strip('"')] += len(types.split(","))
    require(all(size <= bounds[word] for word, size in sizes.items()), "it keeps the bounds")


def learn(setup: Setup, problem: Problem) -> Run:
    sample = problem.path(setup, "sample")
    if problem.level != "f":
        projected = run(setup.roughcat("convert", sample, "--level", problem.level,
                                       "--to", "sample"))
        require(projected.status == 0, "the sample is projected")
        sample = setup.scratch / "projected.sample"
        sample.write_text(projected.out)
    learned = run_fastest(setup.roughcat("learn", sample, *problem.options(setup)), TIMEOUT)
    if not learned.timed_out:
        require(learned.status == (0 if problem.solvable else 1), f"the answer for {problem}")
        if problem.solvable:
            require_hypothesis(setup, sample, learned.out, problem.bounds(setup))
    return learned


def format_time(timed: Run) -> str:
    return f"over {TIMEOUT} s" if timed.timed_out else format_duration(timed.seconds)


def run_z3(setup: Setup, z3: Path, problem: Problem) -> Run:
    encoding = setup.scratch / "problem.smt2"
    encoding.write_text(encode_smt(problem.path(setup, "sample"), problem.bounds(setup)))
    peer = run_fastest([z3, encoding], TIMEOUT)
    verdict = "sat" if problem.solvable else "unsat"
    require(peer.timed_out or peer.out.strip() == verdict, f"Z3 agrees on {problem}")
    return peer


def compare_with_z3(setup: Setup) -> None:
    """A run of Z3 that reaches the limit counts as the limit, so the ratios are lower bounds."""
    ratios = []
    for problem in (Problem("planted/w100-k2-n2000"), Problem("planted/w100-k3-n1000", 3),
                    Problem("planted/w100-k2-n2000", 2), Problem("planted/w1000-k2-n10000"),
                    Problem("pmb/en-500"), Problem("pmb/en-700"), Problem("pmb/en-1000"),
                    Problem("pmb/en-1000", 3, solvable=False)):
        ours = learn(setup, problem)
        if setup.z3:
            peer = run_z3(setup, setup.z3, problem)
            ratios.append(peer.seconds / ours.seconds)
            report(f"learn {problem}", f"{format_time(ours)}; Z3 {format_time(peer)}",
                   "no slower than Z3",
                   not ours.timed_out and ratios[-1] >= 1)
        else:
            report(f"learn {problem}", format_time(ours))
    if ratios:
        mean = geometric_mean(ratios)
        report("learn against Z3, geometric mean", f"{mean:.0f}× faster", "30×", mean >= 30)


def time_hypotheses(setup: Setup) -> None:
    for problem in (Problem("planted/w1000-k2-n10000", 2), Problem("pmb/en-1000"),
                    Problem("pmb/en-2000"), Problem("pmb/de"), Problem("pmb/en"),
                    Problem("planted/w100-k1-n1000", 1, "p"),
                    Problem("planted/w100-k2-n2000", level="p"),
                    Problem("planted/w15-k1-n40", 1, "string"),
                    Problem("planted/w30-k1-n100", 1, "string"),
                    Problem("planted/w1000-k2-n10000", level="string"),
                    Problem("pmb/en", 2, "string")):
        ours = learn(setup, problem)
        report(f"learn {problem}", format_time(ours), f"a hypothesis within {TIMEOUT} s",
               not ours.timed_out)


def time_least_k(setup: Setup) -> None:
    sample = setup.data / "pmb/en.sample"
    learned = run(setup.roughcat("learn", sample, "--json"))
    result = json.loads(learned.out)
    min_k, max_k = result["least_k"]
    require_hypothesis(setup, sample, result["text"], Problem("pmb/en", max_k).bounds(setup))
    report("learn `pmb/en`, no class",
           f"least k from {min_k} to {max_k}, in {format_time(learned)}",
           "a grammar, and a range within 4 to 6", 4 <= min_k <= max_k <= 6)
    threaded = run(setup.roughcat("learn", sample, "--json", threads=2))
    require(threaded.out == learned.out, "the threads change nothing")
    report("The same on two threads", format_time(threaded))


def check_planted_language(setup: Setup) -> None:
    problem = Problem("planted/w30-k2-n3000")
    learned = learn(setup, problem)
    compared = run(setup.roughcat("equal", setup.scratch / "learned.cg", problem.path(setup, "cg")))
    same = compared.status == 0
    language = "the planted language" if same else "another language"
    report(f"learn {problem}", f"{language}, in {format_time(learned)}",
           "the planted language", same)


BENCHMARKS = [compare_with_z3, time_hypotheses, time_least_k, check_planted_language]
