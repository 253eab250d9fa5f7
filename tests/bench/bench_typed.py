"""Learning from semantic types: the paper's hard families, a real corpus, and growth."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Union

from harness import (Run, Setup, format_duration, measure_peak_megabytes, report, require, run,
                     run_fastest)

# An atom, or a slash with its argument and its result.
Category = Union[str, tuple[str, "Category", "Category"]]

MAX_DEGREE = 4


def write_lines(setup: Setup, name: str, lines: list[str]) -> Path:
    path = setup.scratch / name
    path.write_text("".join(line + "\n" for line in lines))
    return path


def write_example_7(setup: Setup, n: int) -> Path:
    verb = "b:" + "<e," * (2 * n) + "t" + ">" * (2 * n)
    return write_lines(setup, f"seven-{n}.typed", [" ".join(["a:e"] * n + [verb] + ["a:e"] * n)])


def write_modifiers(setup: Setup, n: int) -> Path:
    return write_lines(setup, f"fpg-{n}.typed",
                       [" ".join(["f:<t,t>"] * n + ["p:t"] + ["g:<t,t>"] * n)])


def measure_degree(measure: Callable[[int], float], largest: int) -> tuple[float, float]:
    """The time at the largest n, and the power of n by which it grew from half of that."""
    half, whole = measure(largest // 2), measure(largest)
    return whole, math.log2(whole / half)


def learn_checked(setup: Setup, sample: Path, *options: str) -> tuple[Run, Path]:
    learned = run_fastest(setup.roughcat("learn", sample, *options))
    require(learned.status == 0, f"{sample.name} has a grammar")
    grammar = write_lines(setup, "learned.cg", [learned.out])
    require(run(setup.roughcat("member", grammar, sample, "--summary")).status == 0,
            f"the grammar generates {sample.name}")
    return learned, grammar


def count_parses(setup: Setup, sample: Path, n: int) -> float:
    counted = run_fastest(setup.roughcat("parse", sample, "--count"))
    require(counted.out.split()[0] == str(math.comb(2 * n, n)), "there are C(2n,n) parses")
    return counted.seconds


def report_degree(label: str, measure: Callable[[int], float], largest: int) -> None:
    seconds, power = measure_degree(measure, largest)
    report(label, f"{format_duration(seconds)} at n = {largest}; grows as n^{power:.1f}",
           "polynomial",
           power <= MAX_DEGREE)


def time_many_grammars(setup: Setup) -> None:
    for n in range(1, 9):
        listed = run(setup.roughcat("learn", write_example_7(setup, n), "-k", "1", "--all",
                                    "--count"))
        require(int(listed.out) == math.comb(2 * n, n), f"C(2n,n) grammars for n = {n}")
    report("Example 7, all grammars for n up to 8",
           f"{int(listed.out):,} at n = 8, in {format_duration(listed.seconds)}", "exactly C(2n,n)",
           True)
    report_degree("Example 7, one grammar",
                  lambda n: learn_checked(setup, write_example_7(setup, n), "-k", "1")[0].seconds,
                  30)
    report_degree("Example 7, the number of parses",
                  lambda n: count_parses(setup, write_example_7(setup, n), n), 30)


def time_many_parses(setup: Setup) -> None:
    def list_all(n: int) -> float:
        listed = run_fastest(setup.roughcat("learn", write_modifiers(setup, n), "-k", "1", "--all"))
        require(listed.out == "# hypothesis 1\nf : S/S\np : S\ng : S\\S\n",
                "there is one grammar")
        return listed.seconds

    report_degree("fⁿ p gⁿ, all grammars", list_all, 100)
    report_degree("fⁿ p gⁿ, the number of parses",
                  lambda n: count_parses(setup, write_modifiers(setup, n), n), 100)
    for n in range(8, 15):
        literal = run([setup.build / "tests" / "bench" / "algorithm_one",
                       write_modifiers(setup, n)])
        require(literal.out == "1\n", "Algorithm 1 finds one grammar")
        if literal.seconds >= 1:
            break
    ratio = literal.seconds / list_all(n)
    report(f"fⁿ p gⁿ beside Algorithm 1 as printed, n = {n}",
           f"{ratio:.0f}× faster than {format_duration(literal.seconds)}", "100×", ratio >= 100)


def read_category(tokens: list[str]) -> Category:
    """From the front of the tokens. Nested types are in full brackets."""
    def operand() -> Category:
        first = tokens.pop(0)
        if first != "(":
            return first
        inner = read_category(tokens)
        tokens.pop(0)
        return inner

    left = operand()
    if not tokens or tokens[0] == ")":
        return left
    slash, right = tokens.pop(0), operand()
    return (slash, right, left) if slash == "/" else (slash, left, right)


def erase_atoms(category: Category) -> Category:
    """The atoms become e, t, or a mark for any functional type without a slash."""
    if isinstance(category, str):
        return {"S": "t", "T": "e", "np": "e"}.get(category, "-")
    return (category[0], erase_atoms(category[1]), erase_atoms(category[2]))


def read_entries(path: Path) -> dict[str, list[Category]]:
    entries: dict[str, list[Category]] = defaultdict(list)
    for line in path.read_text().splitlines():
        word, _, types = line.rpartition(" : ")
        for text in types.split(", ") if word else []:
            tokens = re.findall(r"[()/\\]|[^()/\\]+", text)
            entries[word].append(erase_atoms(read_category(tokens)))
    return entries


def are_compatible(left: Category, right: Category) -> bool:
    """Whether no comma has a slash in both that differs. In this corpus - is <e,t>."""
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    if isinstance(left, str) or isinstance(right, str):
        return "-" in (left, right) and ("e", "t") in (left[1:], right[1:])
    return (left[0] == right[0] and are_compatible(left[1], right[1])
            and are_compatible(left[2], right[2]))


def time_corpus(setup: Setup) -> None:
    directory = setup.data / "pmb"
    learned, grammar = learn_checked(setup, directory / "en.typed", "-k", "3", "--timeout", "15")
    gold = read_entries(directory / "en.cg")
    entries = [(word, category) for word, categories in read_entries(grammar).items()
               for category in categories]
    same = sum(category in gold[word] for word, category in entries)
    unopposed = sum(any(are_compatible(category, right) for right in gold[word])
                    for word, category in entries)
    report("`pmb/en.typed`, k = 3", format_duration(learned.seconds), "15 s", learned.seconds <= 15)
    report(f"Its {len(entries):,} entries beside `pmb/en.cg`",
           f"{same / len(entries):.1%} have just the slashes of a gold entry; "
           f"{unopposed / len(entries):.1%} have none that opposes one")


def report_growth(setup: Setup, label: str, lines: list[str], k: str) -> None:
    seconds, megabytes = [], []
    for count in (len(lines) // 10, len(lines)):
        sample = write_lines(setup, "growth.typed", lines[:count])
        seconds.append(learn_checked(setup, sample, "-k", k)[0].seconds)
        megabytes.append(measure_peak_megabytes(setup.roughcat("learn", sample, "-k", k)))
    slower, larger = seconds[1] / seconds[0], megabytes[1] / megabytes[0]
    report(f"{label}, from {len(lines) // 10:,} to {len(lines):,} sentences",
           f"{slower:.1f}× the time ({format_duration(seconds[1])}), "
           f"{larger:.1f}× the memory ({megabytes[1]:.0f} MB)",
           "at most about 10×", max(slower, larger) <= 12)


def generate_sentence(generator: random.Random, words: int) -> str:
    """From a rigid grammar with adjectives, adverbs, prepositions and clauses."""
    def word(stem: str, semantic_type: str) -> str:
        return f"{stem}{int(words ** generator.random())}:{semantic_type} "

    def term() -> str:
        if generator.random() < 0.4:
            return word("name", "e")
        adjectives = (word("adjective", "<<e,t>,<e,t>>") for _ in range(generator.randrange(3)))
        return word("the", "<<e,t>,e>") + "".join(adjectives) + word("noun", "<e,t>")

    def clause() -> str:
        if generator.random() < 0.15:
            return term() + word("says", "<t,<e,t>>") + clause()
        transitive = generator.random() >= 0.4
        verb = word("sees", "<e,<e,t>>") + term() if transitive else word("runs", "<e,t>")
        adjunct = word("in", "<e,<<e,t>,<e,t>>>") + term() if generator.random() < 0.3 else ""
        return term() + verb + adjunct

    return clause()


def time_growth(setup: Setup) -> None:
    real = (setup.data / "pmb" / "en.typed").read_text().splitlines()
    report_growth(setup, "`pmb/en.typed`, k = 3", real, "3")
    generator = random.Random(1)
    invented = [generate_sentence(generator, 2000) for _ in range(100_000)]
    report_growth(setup, "An invented language, k = 1", invented, "1")


def time_reading(setup: Setup) -> None:
    text = (setup.data / "pmb" / "en.typed").read_text()
    sample = write_lines(setup, "large.typed", [text] * math.ceil(100e6 / len(text)))
    grammar = write_lines(setup, "tiny.cg", ["unheard : S"])
    tested = run_fastest(setup.roughcat("member", grammar, sample, "--summary"))
    require(tested.status == 1, "every line is read")
    megabytes = sample.stat().st_size / 1e6
    report(f"`member` on {megabytes:.0f} MB of `.typed`", f"{megabytes / tested.seconds:.0f} MB/s")


BENCHMARKS = [time_many_grammars, time_many_parses, time_corpus, time_growth, time_reading]
