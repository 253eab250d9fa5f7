"""The rigid learner against `wc -w`, and the listing and classification of hypotheses."""

import random
from collections.abc import Callable
from pathlib import Path

from harness import (Setup, format_duration, measure_peak_megabytes, report, require, run,
                     run_fastest)

STRUCTURES = 1_000_000

# A rigid grammar: each class of words, with its type and its share of the lexicon.
CLASSES = {
    "name": ("NP", 20), "noun": ("N", 35), "adjective": ("N/N", 14), "determiner": ("NP/N", 1),
    "intransitive": ("NP\\S", 10), "transitive": ("(NP\\S)/NP", 12),
    "saying": ("(NP\\S)/S", 2), "adverb": ("(NP\\S)\\(NP\\S)", 5), "preposition": ("(N\\N)/NP", 1),
}
LATIN = "abcdefghijklmnopqrstuvwxyz"
POLISH = "aąbcćdeęghijklłmnńoóprsśtuwyzźż"
CHINESE = "".join(chr(0x4E00 + 7 * step) for step in range(2000))


class SentenceSampler:
    """Draws f-structures from that grammar, over made-up words."""

    def __init__(self, words: int, letters: str, lengths: tuple[int, int]) -> None:
        self.random = random.Random(words)
        spellings: dict[str, None] = {}
        while len(spellings) < words:
            spellings["".join(self.random.choices(letters, k=self.random.randint(*lengths)))] = None
        rest = iter(spellings)
        self.words = {name: [next(rest) for _ in range(words * share // 100)]
                      for name, (_, share) in CLASSES.items()}

    def lexicon(self) -> str:
        return "".join(f"{word} : {CLASSES[name][0]}\n"
                       for name, words in self.words.items() for word in words)

    def word(self, name: str) -> str:
        words = self.words[name]
        return words[int(self.random.random() * len(words))]

    def noun(self) -> str:
        draw = self.random.random()
        if draw < 0.25:
            return f"({self.word('adjective')} {self.noun()})1"
        if draw < 0.35:
            return f"({self.noun()} ({self.word('preposition')} {self.noun_phrase()})1)2"
        return self.word("noun")

    def noun_phrase(self) -> str:
        if self.random.random() < 0.35:
            return self.word("name")
        return f"({self.word('determiner')} {self.noun()})1"

    def verb_phrase(self) -> str:
        draw = self.random.random()
        if draw < 0.15:
            return f"({self.verb_phrase()} {self.word('adverb')})2"
        if draw < 0.25:
            return f"({self.word('saying')} {self.sentence()})1"
        if draw < 0.75:
            return f"({self.word('transitive')} {self.noun_phrase()})1"
        return self.word("intransitive")

    def sentence(self) -> str:
        return f"({self.noun_phrase()} {self.verb_phrase()})2"


def time_rigid(setup: Setup, label: str, sampler: SentenceSampler) -> None:
    sample, planted, learned = (setup.scratch / name for name in ("d.sample", "p.cg", "rg.cg"))
    with sample.open("w", encoding="utf-8") as lines:
        lines.writelines(sampler.sentence() + "\n" for _ in range(STRUCTURES))
    planted.write_text(sampler.lexicon(), encoding="utf-8")
    counted = run_fastest(["env", "LC_ALL=C", "wc", "-w", sample], run_count=5)
    command = setup.roughcat("learn", sample, "-o", learned)
    learning = run_fastest(command, run_count=5)
    require(learning.status == 0, f"{label}: there is a rigid grammar")
    require(run(setup.roughcat("include", learned, planted)).status == 0,
            f"{label}: RG(D) is within the planted language")
    require(run(setup.roughcat("member", learned, sample, "--summary")).status == 0,
            f"{label}: RG(D) generates D")
    ratio, megabytes = learning.seconds / counted.seconds, measure_peak_megabytes(command)
    report(f"RG of a million f-structures, {label}",
           f"{format_duration(learning.seconds)}, {ratio:.1f}× `wc -w`; {megabytes:.0f} MB",
           "at most 5×; under 50 MB", ratio <= 5 and megabytes < 50)


def time_rigid_corpora(setup: Setup) -> None:
    time_rigid(setup, "1,000 words", SentenceSampler(1000, LATIN, (2, 8)))
    time_rigid(setup, "100,000 words", SentenceSampler(100_000, LATIN, (3, 10)))
    time_rigid(setup, "100,000 Polish-like words", SentenceSampler(100_000, POLISH, (3, 10)))
    time_rigid(setup, "10,000 Chinese-like words", SentenceSampler(10_000, CHINESE, (1, 3)))


def get_bounded_operands(setup: Setup, name: str) -> list[str | Path]:
    stem = setup.data / "planted" / name
    return [stem.with_suffix(".sample"), "--bounds", stem.with_suffix(".bounds"), "-k", "1"]


def time_classify(setup: Setup, name: str, grammars: str, operands: list[str | Path]) -> None:
    queries = setup.data / "planted" / f"{name}.queries"
    result = run_fastest(setup.roughcat("classify", *operands, queries, "--timeout", "60"))
    verdicts = [line.split("\t")[0] for line in result.out.splitlines()]
    require(bool(verdicts) and "impossible" not in verdicts,
            f"{name}: the planted grammar generates every query")
    counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in sorted(set(verdicts)))
    report(f"`classify` on `{name}` {grammars}", f"{format_duration(result.seconds)}; {counts}")


def time_classification(setup: Setup) -> None:
    names = ("w30-k2-n300", "w30-k2-n3000", "w100-k2-n2000", "w1000-k2-n10000")
    for name in names:
        time_classify(setup, name, "under its bounds", get_bounded_operands(setup, name))
    for name in names[:3]:
        time_classify(setup, name, "with k = 2",
                      [setup.data / "planted" / f"{name}.sample", "-k", "2"])


def time_listing(setup: Setup) -> None:
    for name in ("w30-k2-n300", "w30-k2-n3000", "w100-k2-n2000"):
        for options in (["--all", "--count"], ["--all", "--minimal", "--count"]):
            result = run_fastest(setup.roughcat("learn", *get_bounded_operands(setup, name),
                                                *options,
                                                "--timeout", "10"))
            require(result.status in (0, 3), f"{name}: the planted grammar is a hypothesis")
            report(f"`learn {' '.join(options)}` on `{name}` under its bounds",
                   f"{format_duration(result.seconds)}; {result.out.strip()}")


BENCHMARKS: list[Callable[[Setup], None]] = [time_rigid_corpora, time_classification, time_listing]
