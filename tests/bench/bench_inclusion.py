"""Inclusion against VATA, certificates, and the order of many automata."""

import random
from dataclasses import dataclass
from pathlib import Path

from harness import (Command, Run, Setup, format_duration, geometric_mean, measure_peak_megabytes,
                     report, require, run, run_fastest)

UPWARD = "dir=up,sim=no"
DOWNWARD = "dir=down,sim=yes,rec=no"


@dataclass(frozen=True)
class Pair:
    left: Path
    right: Path
    included: bool
    configuration: str = UPWARD
    listed_seconds: float = 0


def read_rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines() if line.strip()]


def read_artmc_pairs(setup: Setup) -> list[Pair]:
    directory = setup.data / "artmc"
    return [Pair(directory / left, directory / right, answer == "1", configuration, float(seconds))
            for left, right, answer, configuration, _, seconds
            in read_rows(setup.data / "artmc-pairs.tsv")[1:]]


def read_pairs(listing: Path, directory: Path) -> list[Pair]:
    return [Pair(directory / left, directory / right, answer == "1")
            for left, right, answer in read_rows(listing)]


def vata_include(vata: Path, pair: Pair, configuration: str) -> Command:
    return [vata, "-o", configuration, "incl", pair.left, pair.right]


def is_member(setup: Setup, language: Path, witness: str) -> bool:
    sample = setup.scratch / "witness.sample"
    sample.write_text(witness + "\n")
    status = run(setup.roughcat("member", language, sample)).status
    require(status in (0, 1), f"member fails on {language}")
    return status == 0


def check_answer(setup: Setup, pair: Pair, answer: Run) -> None:
    require(answer.status == (0 if pair.included else 1), f"the answer for {pair}")
    if not pair.included:
        witness = answer.out.splitlines()[1]
        require(is_member(setup, pair.left, witness) and not is_member(setup, pair.right, witness),
                f"the witness for {pair}")


def check_listed_answers(setup: Setup) -> None:
    small = setup.data / "timbuk-small"
    pairs = (read_artmc_pairs(setup)
             + read_pairs(setup.data / "artmc-published.txt", setup.data / "artmc")
             + read_pairs(small / "inclusion_timbuk.txt", small))
    for pair in pairs:
        check_answer(setup, pair, run(setup.roughcat("include", pair.left, pair.right)))
    emptiness = read_rows(small / "emptiness_timbuk.txt")
    for name, empty in emptiness:
        answer = run(setup.roughcat("empty", small / name))
        require(answer.status == (0 if empty == "1" else 1), f"the emptiness of {name}")
        require(empty == "1" or is_member(setup, small / name, answer.out.splitlines()[1]), name)
    malformed = sorted((small / "fail_timbuk").iterdir())
    for path in malformed:
        require(run(setup.roughcat("empty", path)).status == 2, f"{path} is refused")
    report("Listed answers: ARTMC and timbuk-small",
           f"{len(pairs)} inclusions and {len(emptiness)} emptiness tests agree, each witness "
           f"confirmed; {len(malformed)} malformed files refused", "all agree", True)


def time_vata(vata: Path, pair: Pair, configuration: str) -> float:
    answer = run(vata_include(vata, pair, configuration))
    require(answer.out.strip() == str(int(pair.included)), f"VATA's answer for {pair}")
    return answer.seconds


def compare_all(setup: Setup, vata_seconds: float) -> None:
    """VATA is timed on the listed pairs alone, so the ratio is a lower bound."""
    files = sorted((setup.data / "artmc").iterdir())
    order = run_fastest(setup.roughcat("compare", "--to", "tsv", *files, threads=2))
    table = {(left, right): verdict
             for left, right, verdict in (line.split("\t") for line in order.out.splitlines())}
    pairs = read_artmc_pairs(setup)
    for pair in pairs:
        require((table[str(pair.left), str(pair.right)] == "yes") == pair.included, str(pair))
    measured = f"{format_duration(order.seconds)} for {len(table)} pairs"
    ratio = vata_seconds / order.seconds
    if vata_seconds:
        measured += (f"; VATA {format_duration(vata_seconds)} for {len(pairs)} of them: "
                     f"over {ratio:.0f}×")
    report(f"`compare` on {len(files)} ARTMC automata, two threads", measured, "100×",
           ratio >= 100 if vata_seconds else None)


def time_artmc(setup: Setup) -> None:
    """Each side gets the fastest of three runs, so that no ratio measures a scheduling delay."""
    ours, ratios, vata_seconds = [], [], 0.0
    for pair in read_artmc_pairs(setup):
        theirs = time_vata(setup.vata, pair, pair.configuration) if setup.vata else 0
        if setup.vata and theirs >= 0.05:
            again = run_fastest(vata_include(setup.vata, pair, pair.configuration), run_count=2)
            theirs = min(theirs, again.seconds)
        vata_seconds += theirs
        if (theirs if setup.vata else pair.listed_seconds) >= 0.05:
            ours.append(run_fastest(setup.roughcat("include", pair.left, pair.right)).seconds)
            ratios.append((theirs / ours[-1], f"{pair.left.name} ⊆ {pair.right.name}"))
    label = f"{len(ours)} ARTMC pairs that take VATA 50 ms or more"
    measured = f"{format_duration(geometric_mean(ours))} in the geometric mean"
    if setup.vata:
        mean = geometric_mean([ratio for ratio, _ in ratios])
        worst, name = min(ratios)
        report(label, f"{measured}: {mean:.1f}×; {worst:.1f}× at worst ({name})",
               "30×, 5× at worst", mean >= 30 and worst >= 5)
    else:
        report(label, measured)
    compare_all(setup, vata_seconds)


def time_faster_vata(vata: Path, pair: Pair) -> tuple[float, Command]:
    """The time and the command of VATA's faster configuration."""
    upward = time_vata(vata, pair, UPWARD)
    downward = run(vata_include(vata, pair, DOWNWARD), timeout=upward)
    faster = DOWNWARD if downward.status == 0 and downward.seconds < upward else UPWARD
    return downward.seconds if faster == DOWNWARD else upward, vata_include(vata, pair, faster)


def time_lexicons(setup: Setup) -> None:
    """We read the grammars, and VATA reads the automata that we compile from them."""
    part, whole = (setup.data / "lexicons" / name for name in ("depccg-en-99.cg", "depccg-en.cg"))
    compiled = {path: setup.scratch / f"{path.stem}.timbuk" for path in (part, whole)}
    for path, automaton in compiled.items():
        require(run(setup.roughcat("convert", path, "-o", automaton)).status == 0, str(path))
    for pair in (Pair(part, whole, True), Pair(whole, part, False)):
        command = setup.roughcat("include", pair.left, pair.right)
        ours, memory = run_fastest(command), measure_peak_megabytes(command)
        check_answer(setup, pair, ours)
        label = f"`{pair.left.name}` ⊆ `{pair.right.name}`"
        measured = f"{format_duration(ours.seconds)}, {memory:.0f} MB"
        if not setup.vata:
            report(label, measured)
            continue
        seconds, theirs = time_faster_vata(
            setup.vata, Pair(compiled[pair.left], compiled[pair.right], pair.included))
        ratio, saving = seconds / ours.seconds, measure_peak_megabytes(theirs) / memory
        report(label, f"{measured}: {ratio:.0f}×, 1/{saving:.0f} of the memory", "40×, 1/20",
               ratio >= 40 and saving >= 20)


def time_pmb_grammars(setup: Setup) -> None:
    part, whole = setup.data / "pmb/en-1000.cg", setup.data / "pmb/en.cg"
    times = []
    for pair in (Pair(part, whole, True), Pair(whole, part, False)):
        answer = run_fastest(setup.roughcat("include", pair.left, pair.right))
        check_answer(setup, pair, answer)
        times.append(answer.seconds)
    both = setup.scratch / "both.cg"
    times.append(run_fastest(setup.roughcat("meet", part, whole, "-o", both)).seconds)
    require(run(setup.roughcat("equal", both, part)).status == 0, "the meet is the smaller one")
    members = run_fastest(setup.roughcat("member", whole, setup.data / "pmb/en.sample"))
    require(members.status == 0, "en.cg generates en.sample")
    report("`pmb/en-1000.cg` ⊆ `en.cg`, the converse, their meet, `member` on `en.sample`",
           ", ".join(map(format_duration, [*times, members.seconds])), "right", True)


def time_certificates(setup: Setup) -> None:
    proof = setup.scratch / "proof"
    pairs = read_artmc_pairs(setup)
    proving = checking = 0.0
    for pair in pairs:
        proving += run(setup.roughcat("include", pair.left, pair.right, "--proof", proof)).seconds
        answer = run(setup.roughcat("check", proof, pair.left, pair.right))
        require(answer.status == 0, f"the certificate for {pair}")
        checking += answer.seconds
        proof.unlink()
    report(f"`check` on {len(pairs)} ARTMC certificates",
           f"all accepted in {format_duration(checking)}; proved in {format_duration(proving)}",
           "all accepted", True)


def random_rules(generator: random.Random, states: int, count: int, arity: int) -> list[str]:
    """Each state is reached from lower ones; the other rules are drawn freely."""
    rules = ["c -> q0"]
    for target in [*range(1, states), *generator.choices(range(states), k=count - states)]:
        below = target if len(rules) < states else states
        children = [f"q{generator.randrange(below)}" for _ in range(generator.randint(1, arity))]
        symbol = f"f{generator.randrange(2)}_{len(children)}"
        rules.append(f"{symbol}({','.join(children)}) -> q{target}")
    return rules


def time_random_automata(setup: Setup) -> None:
    """Seeded random automata, against themselves with one rule in fifty dropped, both ways."""
    generator = random.Random(1)
    for name, states, count, arity in (("tiny", 8, 20, 3), ("arity up to 11", 300, 1500, 11),
                                       ("unary, 4,000 states", 4000, 9000, 1)):
        rules = random_rules(generator, states, count, arity)
        part, whole = setup.scratch / "part", setup.scratch / "whole"
        finals = " ".join(f"q{state}" for state in range(0, states, 2))
        for path, kept in ((whole, rules), (part, [r for n, r in enumerate(rules, 2) if n % 50])):
            path.write_text(f"Ops\nAutomaton A\nStates\nFinal States {finals}\nTransitions\n"
                            + "\n".join(kept) + "\n")
        figures = []
        for left, right in ((part, whole), (whole, part)):
            ours = run_fastest(setup.roughcat("include", left, right))
            pair = Pair(left, right, left == part or ours.status == 0)
            check_answer(setup, pair, ours)
            figures.append(format_duration(ours.seconds))
            if setup.vata:
                theirs = min((run(vata_include(setup.vata, pair, configuration), timeout=10)
                              for configuration in (UPWARD, DOWNWARD)),
                             key=lambda result: result.seconds)
                figures[-1] += (f" ({'over ' if theirs.timed_out else ''}"
                                f"{theirs.seconds / ours.seconds:.1f}×)")
        report(f"Random automata, {name}: a part in the whole, and the converse",
               ", ".join(figures))


BENCHMARKS = [check_listed_answers, time_artmc, time_lexicons, time_pmb_grammars, time_certificates,
              time_random_automata]
