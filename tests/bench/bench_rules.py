"""Learning context-free grammars against Z3, and the largest context-sensitive problems solved."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from harness import Setup, format_duration, report, require, run, run_fastest

Tree = str | tuple["Tree", "Tree"]

RULES = 30
STRUCTURES = 500
TIMEOUT = 60
SHORT_TIMEOUT = 3


class PlantedGrammar:
    """A random grammar: half its rules are A -> 'w', and no two have the same body."""

    def __init__(self, rules: int, seed: int) -> None:
        self.random = random.Random(seed)
        self.words = [f"w{number}" for number in range(rules // 2)]
        count = rules // 3
        self.heads: dict[str | tuple[int, int], int] = {}
        while len(self.heads) != rules or not self.is_connected(count):
            self.heads = {word: 1 + number % (count - 1) for number, word in enumerate(self.words)}
            while len(self.heads) < rules:
                body = (self.random.randrange(count), self.random.randrange(count))
                self.heads[body] = self.random.randrange(count)

    def is_connected(self, count: int) -> bool:
        binary = [(head, body) for body, head in self.heads.items() if isinstance(body, tuple)]
        reached = {0}
        for _ in range(count):
            reached |= {part for head, body in binary if head in reached for part in body}
        return len(reached) == count and any(head == 0 and 0 not in body for head, body in binary)

    def format_rules(self, contexts: dict[str, str]) -> str:
        """A word that has a context is written only after that other word."""
        lines = ["%start N0"]
        for body, head in self.heads.items():
            if not isinstance(body, str):
                lines.append(f"N{head} -> N{body[0]} N{body[1]}")
            elif body in contexts:
                lines.append(f"'{contexts[body]}' [N{head}] -> '{contexts[body]}' '{body}'")
            else:
                lines.append(f"N{head} -> '{body}'")
        return "\n".join(lines)

    def expand(self, head: int, depth: int) -> Tree:
        if depth > 6:
            raise RecursionError
        body = self.random.choice([body for body, body_head in self.heads.items()
                                   if body_head == head])
        if isinstance(body, str):
            return body
        return self.expand(body[0], depth + 1), self.expand(body[1], depth + 1)

    def get_label(self, tree: Tree) -> int:
        if isinstance(tree, str):
            return self.heads[tree]
        return self.heads.get((self.get_label(tree[0]), self.get_label(tree[1])), -1)

    def sample_members(self, count: int) -> list[Tree]:
        trees: dict[Tree, None] = {}
        while len(trees) < count:
            try:
                trees[self.expand(0, 0)] = None
            except RecursionError:
                pass
        return list(trees)

    def mutate(self, tree: Tree) -> Tree:
        """The tree with one word replaced, or the parts of one phrase exchanged."""
        if isinstance(tree, str):
            return self.random.choice(self.words)
        draw = self.random.random()
        if draw < 0.1:
            return tree[1], tree[0]
        return (self.mutate(tree[0]), tree[1]) if draw < 0.55 else (tree[0], self.mutate(tree[1]))

    def sample_near_misses(self, members: list[Tree], count: int) -> list[Tree]:
        trees: dict[Tree, None] = {}
        while len(trees) < count:
            tree = self.mutate(self.random.choice(members))
            if self.get_label(tree) != 0:
                trees[tree] = None
        return list(trees)


def format_tree(tree: Tree) -> str:
    return tree if isinstance(tree, str) else f"({format_tree(tree[0])} {format_tree(tree[1])})"


def write_sample(path: Path, positives: list[Tree], negatives: list[Tree]) -> Path:
    path.write_text("".join(f"{format_tree(tree)}\n" for tree in positives)
                    + "".join(f"*{format_tree(tree)}\n" for tree in negatives))
    return path


class SlotEncoding:
    """The question for Z3: each node's rule equals a slot. As in the learner, every word has a
    slot reserved, and negative examples are parsed over the slots, with equal subtrees shared."""

    def __init__(self, words: list[str], rules: int) -> None:
        self.words = words
        self.free_slots = range(len(words), rules)
        self.slot_variables = ["S"] + [f"{side}{slot}" for slot in self.free_slots for side in "lr"]
        names = self.slot_variables + [f"h{slot}" for slot in range(rules)]
        self.lines = ["(declare-sort N 0)"] + [f"(declare-const {name} N)" for name in names]
        self.lines += [f"(declare-const k{slot} Int)" for slot in self.free_slots]
        self.parsed: dict[Tree, str] = {}

    def derive(self, tree: Tree) -> str:
        if isinstance(tree, str):
            word = self.words.index(tree)
            shapes = {word: "true", **{slot: f"(= k{slot} {word})" for slot in self.free_slots}}
        else:
            left, right = self.derive(tree[0]), self.derive(tree[1])
            shapes = {slot: f"(< k{slot} 0) (= l{slot} {left}) (= r{slot} {right})"
                      for slot in self.free_slots}
        node = f"n{len(self.lines)}"
        options = " ".join(f"(and (= {node} h{slot}) {shape})" for slot, shape in shapes.items())
        self.lines.append(f"(declare-const {node} N) (assert (or {options}))")
        return node

    def parse(self, tree: Tree) -> str:
        """Defines NAME(x): the tree derives from x."""
        if tree not in self.parsed:
            if isinstance(tree, str):
                word = self.words.index(tree)
                shapes = {word: "true", **{slot: f"(= k{slot} {word})" for slot in self.free_slots}}
            else:
                left, right = self.parse(tree[0]), self.parse(tree[1])
                shapes = {slot: f"(and (< k{slot} 0) ({left} l{slot}) ({right} r{slot}))"
                          for slot in self.free_slots}
            name = self.parsed[tree] = f"t{len(self.parsed)}"
            self.lines += [f"(declare-const {name}_{slot} Bool) (assert (=> {shape} {name}_{slot}))"
                           for slot, shape in shapes.items()]
            options = " ".join(f"(and {name}_{slot} (= x h{slot}))" for slot in shapes)
            self.lines.append(f"(define-fun {name} ((x N)) Bool (or {options}))")
        return self.parsed[tree]

    def format_script(self, positives: list[Tree], negatives: list[Tree]) -> str:
        claims = [f"(= S {self.derive(tree)})" for tree in positives]
        claims += [f"(not ({self.parse(tree)} S))" for tree in negatives]
        return "\n".join([*self.lines, *(f"(assert {claim})" for claim in claims), "(check-sat)"])


def check_hypothesis(setup: Setup, grammar: Path, sample: Path, rules: int) -> None:
    written = grammar.read_text()
    require(written.count("->") + written.count("|") <= rules, "the bound on the rules holds")
    require(run(setup.roughcat("member", grammar, sample, "--summary")).status == 0,
            "the grammar fits the sample")


def learn_planted(setup: Setup, seed: int, misses: int, z3_timeout: int) -> None:
    planted = PlantedGrammar(RULES, seed)
    positives = planted.sample_members(STRUCTURES)
    negatives = planted.sample_near_misses(positives, misses)
    sample = write_sample(setup.scratch / "planted.sample", positives, negatives)
    grammar, target = setup.scratch / "learned.cfg", setup.scratch / "planted.cfg"
    ours = run_fastest(setup.roughcat("learn", sample, "--family", "cfg", "--rules", str(RULES),
                                      "-o", grammar), TIMEOUT)
    require(ours.status == 0, "the planted grammar is a hypothesis")
    check_hypothesis(setup, grammar, sample, RULES)
    target.write_text(planted.format_rules({}))
    same = run(setup.roughcat("equal", grammar, target)).status == 0
    measured = f"{format_duration(ours.seconds)}, {'the planted' if same else 'another'} p-language"
    met = None
    if setup.z3 and z3_timeout:
        script = setup.scratch / "slots.smt2"
        script.write_text(SlotEncoding(planted.words, RULES).format_script(positives, negatives))
        peer = run([setup.z3, script], z3_timeout)
        require(peer.timed_out or peer.out.strip() == "sat", "Z3 finds a hypothesis too")
        over = "over " if peer.timed_out else ""
        measured += (f"; Z3 {over}{format_duration(peer.seconds)}, "
                     f"{over}{peer.seconds / ours.seconds:.0f}×")
        met = peer.seconds >= 10 * ours.seconds
    negative = f" and {misses} negative ones" if misses else ""
    report(f"A CFG of {RULES} rules from {STRUCTURES} p-structures{negative}, seed {seed}",
           measured, "10× faster than Z3" if met is not None else "", met)


def time_cfg_learning(setup: Setup) -> None:
    """Positive examples alone always have the hypothesis S -> S S, so negative ones are added too.
    Z3 gets the whole minute once."""
    for seed in range(1, 6):
        learn_planted(setup, seed, 0, 5 if seed <= 3 else 0)
    for seed in range(1, 6):
        learn_planted(setup, seed, STRUCTURES, TIMEOUT if seed == 1 else 0)


def count_solved_seeds(setup: Setup) -> None:
    """With negative examples the first guess can fail."""
    seeds = range(1, 21)
    solved = 0
    for seed in seeds:
        planted = PlantedGrammar(RULES, seed)
        positives = planted.sample_members(STRUCTURES)
        sample = write_sample(setup.scratch / "planted.sample", positives,
                              planted.sample_near_misses(positives, STRUCTURES))
        grammar = setup.scratch / "learned.cfg"
        ours = run(setup.roughcat("learn", sample, "--family", "cfg", "--rules", str(RULES),
                                  "-o", grammar), SHORT_TIMEOUT)
        require(ours.timed_out or ours.status == 0, "the planted grammar is a hypothesis")
        if not ours.timed_out:
            check_hypothesis(setup, grammar, sample, RULES)
            solved += 1
    report(f"The same with negative examples, on {len(seeds)} seeds",
           f"{solved} solved within {SHORT_TIMEOUT} s")


def write_csg_sample(setup: Setup, rules: int, size: int, seed: int) -> Path:
    """Up to three words get a context. The negative examples are what only the skeleton generates,
    and near misses."""
    planted = PlantedGrammar(rules, seed)
    members = planted.sample_members(8 * size)
    members.sort(key=lambda tree: len(format_tree(tree)))
    tree = planted.random.choice([tree for tree in members if format_tree(tree).count("w") == 4])
    words = re.findall(r"w\d+", format_tree(tree))
    contexts = {word: before for before, word in pairwise(words) if words.count(word) == 1}
    grammar, sample = setup.scratch / "planted.csg", setup.scratch / "planted.sample"
    grammar.write_text(planted.format_rules(contexts))
    verdicts = run(setup.roughcat("member", grammar, write_sample(sample, members, []))).out
    labeled = list(zip(members, (line.startswith("yes") for line in verdicts.splitlines())))
    positives = [tree for tree, member in labeled if member][:size]
    negatives = [tree for tree, member in labeled if not member][:size // 2]
    return write_sample(sample, positives,
                        negatives + planted.sample_near_misses(positives, size // 2))


def project_to_strings(setup: Setup, sample: Path) -> Path:
    """Drops the brackets, and the negative examples whose strings are in the language."""
    sample.write_text(re.sub(r"[()]", "", sample.read_text()))
    verdicts = run(setup.roughcat("member", setup.scratch / "planted.csg", sample)).out
    rows = [line.split("\t") for line in verdicts.splitlines()]
    sample.write_text("".join(f"{line}\n" for verdict, line in rows
                              if (verdict == "yes") != line.startswith("*")))
    return sample


def time_csg_learning(setup: Setup) -> None:
    """Times are erratic, so each size gets up to three planted grammars, until one is solved."""
    sizes = [("p-structures", 30, 500), ("p-structures", 45, 1000), ("p-structures", 60, 2000),
             ("strings", 12, 20), ("strings", 18, 50), ("strings", 30, 100)]
    for kind, rules, size in sizes:
        outcomes = []
        for seed in range(1, 4):
            sample = write_csg_sample(setup, rules, size, seed)
            sample = project_to_strings(setup, sample) if kind == "strings" else sample
            grammar = setup.scratch / "learned.csg"
            ours = run(setup.roughcat("learn", sample, "--family", "csg", "--rules", str(rules),
                                      "--max-context", "1", "-o", grammar), TIMEOUT)
            require(ours.timed_out or ours.status == 0, "the planted grammar is a hypothesis")
            outcomes.append(f"{len(sample.read_text().splitlines())} examples "
                            f"{'not in' if ours.timed_out else 'in'} "
                            f"{format_duration(ours.seconds)}")
            if not ours.timed_out:
                check_hypothesis(setup, grammar, sample, rules)
                break
        report(f"A context-sensitive grammar of {rules} rules from {kind} of both signs",
               "; ".join(outcomes))


BENCHMARKS: list[Callable[[Setup], None]] = [time_cfg_learning, count_solved_seeds,
                                             time_csg_learning]
