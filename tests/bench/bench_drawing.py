"""Pictures of real inputs, and of generated ones close to the limits of each layout."""

import random
from pathlib import Path

from harness import Setup, format_duration, report, require, run_fastest


def write_random_automaton(path: Path, states: int, rules: int, arity: int) -> Path:
    generator = random.Random(1)
    lines = ["Ops", "Automaton A", "States", "Final States q0", "Transitions", "c -> q0"]
    for _ in range(rules):
        children = ",".join(f"q{generator.randrange(states)}" for _ in range(arity))
        lines.append(f"f({children}) -> q{generator.randrange(states)}")
    path.write_text("\n".join(lines) + "\n")
    return path


def time_picture(setup: Setup, label: str, source: Path) -> None:
    """Every edge of the DOT file must be in the SVG."""
    dot = run_fastest(setup.roughcat("draw", source))
    svg = run_fastest(setup.roughcat("draw", source, "--to", "svg"), timeout=60)
    require(svg.status == 0, f"{label} is drawn")
    edges = dot.out.count(" -> ")
    require(svg.out.count('class="edge"') == edges > 0, f"{label} keeps its edges")
    report(f"`draw` {label}, {edges} edges",
           f"DOT {format_duration(dot.seconds)}, SVG {format_duration(svg.seconds)}")


def time_real_inputs(setup: Setup) -> None:
    for name in ("planted/w100-k2-n2000.cg", "pmb/en.cg", "lexicons/depccg-en.cg", "artmc/A0053",
                 "artmc/A0120"):
        time_picture(setup, f"`{name}`", setup.data / name)
    refusal = run_fastest(setup.roughcat("draw", setup.data / "artmc/A693", "--to", "svg"),
                          timeout=60)
    require(refusal.status == 2 and "DOT" in refusal.err, "A693 is refused with advice")
    report("`draw` `artmc/A693` as SVG", f"refused in {format_duration(refusal.seconds)}")


def time_near_the_limits(setup: Setup) -> None:
    for states, rules, arity in ((35, 330, 1), (14, 45, 8), (60, 85, 2), (30, 1900, 2)):
        source = write_random_automaton(setup.scratch / "random.timbuk", states, rules, arity)
        time_picture(setup, f"{rules} random rules of arity {arity} on {states} states", source)
    words = 9900
    deep = setup.scratch / "deep.sample"
    deep.write_text("(a " * (words - 1) + "b" + ")1" * (words - 1) + "\n")
    time_picture(setup, f"a right-branching tree of {words} words", deep)


BENCHMARKS = [time_real_inputs, time_near_the_limits]
