"""The readers against `wc -w`, VATA and NLTK, and `learn --method optimal` on real corpora."""

import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from bench_parsing import get_first_column, find_nltk_interpreter
from harness import Setup, format_duration, report, require, run, run_fastest

SIZE = 100_000_000
WORD = re.compile(r'"(?:\\.|[^"])*"|(?<!\))[^\s()]+')

# A file is a heading and numbered chunks. A Chunk maps a number to its text and its item count.
Chunk = Callable[[int], tuple[str, int]]


def make_constant_chunk(text: str, count: int) -> Chunk:
    return lambda _: (text, count)


def make_numbered_chunk(text: str, count: int) -> Chunk:
    """The text has a @ wherever a name must differ from chunk to chunk."""
    return lambda number: (text.replace("@", str(number)), count)


def format_auto_line(words: list[str]) -> str:
    def format_leaf(category: str, word: str) -> str:
        return f"(<L {category} NN NN {word} {category}>) "
    tree = format_leaf("N", words[-1])
    for word in reversed(words[:-1]):
        tree = f"(<T N 1 2> {format_leaf('N/N', word)}{tree}) "
    return f"ID=1 PARSER=GOLD\n(<T S[dcl] 0 1> {tree})\n"


def list_expression_files(setup: Setup) -> Iterator[tuple[str, str, Chunk]]:
    def lines(path: str) -> Chunk:
        text = (setup.data / path).read_text()
        return make_constant_chunk(text, sum(line[:1] not in "#" for line in text.splitlines()))
    sentences = run(setup.roughcat("convert", setup.data / "pmb/en.sample", "--to", "txt")).out
    trees = "\n".join(path.read_text() for path in sorted((setup.data / "ptb").glob("*.ptb")))
    treebank = setup.data / "ud/en_atis-ud-train.conllu"
    kept = run(setup.roughcat("convert", treebank)).out.count("\n")
    yield "sample", "", lines("pmb/en.sample")
    yield "typed", "", lines("pmb/en.typed")
    yield "txt", "", make_constant_chunk(sentences, 6517)
    yield "conllu", "", make_constant_chunk(treebank.read_text(), kept)
    yield "ptb", "", make_constant_chunk(trees + "\n", trees.count("(ROOT"))
    yield "auto", "", make_constant_chunk("".join(format_auto_line(line.split())
                                                  for line in sentences.splitlines()), 6517)


def list_language_files(setup: Setup) -> Iterator[tuple[str, str, Chunk]]:
    lexicon = setup.data / "lexicons/depccg-en.cg"
    lines = run(setup.roughcat("convert", lexicon)).out.splitlines()
    cg = "".join(f"w{index}_@ : {line.split(' : ')[-1]}\n" for index, line in enumerate(lines))
    heading, *entries = run(setup.roughcat("convert", lexicon, "--to", "lex")).out.splitlines()
    lex = "".join(line.replace("@", "at").replace(" => ", "_@ => ") + "\n" for line in entries)
    yield "cg", "", make_numbered_chunk(cg, 85983)
    yield "lex", heading + "\n", make_numbered_chunk(lex, 85983)
    generator = random.Random(1)
    rules = [[generator.randrange(2000) for _ in range(3)] + [generator.randrange(100)]
             for _ in range(50000)]
    yield ("timbuk", "Ops\nAutomaton A\nStates\nFinal States q0_0\nTransitions\n",
           make_numbered_chunk("".join(f"f{f}(q{p}_@,q{q}_@) -> q{r}_@\n" for p, q, r, f in rules),
                               50000))
    yield ("vtf", "@NTA\n%Root q0_0\n",
           make_numbered_chunk("".join(f"q{r}_@ f{f} (q{p}_@ q{q}_@)\n" for p, q, r, f in rules),
                               50000))
    yield ("cfg", "",
           make_numbered_chunk("".join(f"N{r}_@ -> N{p}_@ 'w{f}' N{q}_@\n" for p, q, r, f in rules),
                               50000))
    yield ("csg", "", make_numbered_chunk("".join(f"N{p}_@ [N{r}_@] -> N{p}_@ 'w{f}' N{q}_@\n"
                                                  for p, q, r, f in rules), 50000))


def time_readers(setup: Setup) -> None:
    for extension, heading, chunk in (*list_expression_files(setup), *list_language_files(setup)):
        path = setup.scratch / f"large.{extension}"
        expected = number = 0
        with path.open("wb") as file:
            file.write(heading.encode())
            while file.tell() < SIZE:
                text, count = chunk(number)
                file.write(text.encode())
                expected += count
                number += 1
        counted = run_fastest(["env", "LC_ALL=C", "wc", "-w", path])
        read = run_fastest([setup.build / "tests/bench/read_input", path])
        require(read.out == f"{expected}\n", f"{expected} items in the .{extension} file")
        ratio = read.seconds / counted.seconds
        report(f"Reading 100 MB of `.{extension}`",
               f"{format_duration(read.seconds)}, {ratio:.1f}×",
               "at most 5× `wc -w`", ratio <= 5)
        path.unlink()


def learn(setup: Setup, sample: Path) -> Path:
    grammar = setup.scratch / "learned.cg"
    learned = run(setup.roughcat("learn", "--method", "optimal", sample, "-o", grammar))
    require(learned.status == 0, f"a grammar for {sample.name}")
    require(measure_coverage(setup, grammar, sample) == 100, f"all of {sample.name} is generated")
    return grammar


def measure_coverage(setup: Setup, grammar: Path, sample: Path) -> float:
    verdicts = get_first_column(run(setup.roughcat("member", grammar, sample)).out)
    return 100 * verdicts.count("yes") / len(verdicts)


def write_lines(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def evaluate_optimal_on_english(setup: Setup) -> None:
    grammar = learn(setup, setup.data / "pmb/en.sample")
    held_out, swapped = (measure_coverage(setup, grammar, setup.data / f"pmb/en-{name}.sample")
                         for name in ("heldout", "swapped"))
    report("`--method optimal` on `pmb/en.sample`",
           f"all of it, {held_out:.1f}% of `en-heldout`, {swapped:.1f}% of `en-swapped`",
           "all, at least 75%, at most 14%", held_out >= 75 and swapped <= 14)


def swap_two_words(line: str, generator: random.Random) -> str:
    words: list[str] = WORD.findall(line)
    first, second = generator.sample(range(len(words)), 2)
    words[first], words[second] = words[second], words[first]
    return WORD.sub(lambda _: words.pop(0), line)


def check_split(setup: Setup, label: str, training: list[str], others: list[str]) -> None:
    """Tests on the unseen structures over known words, as they are and with two words exchanged."""
    known = {word for line in training for word in WORD.findall(line)}
    unseen = [line for line in sorted(set(others) - set(training))
              if len(WORD.findall(line)) > 1 and known.issuperset(WORD.findall(line))]
    generator = random.Random(1)
    swapped = sorted({swap_two_words(line, generator) for line in unseen} - set(unseen))
    grammar = learn(setup, write_lines(setup.scratch / "training.sample", training))
    shares = [measure_coverage(setup, grammar, write_lines(setup.scratch / "test.sample", lines))
              for lines in (unseen, swapped)]
    report(label, f"{shares[0]:.1f}% of {len(unseen)} unseen structures over known words, "
           f"{shares[1]:.1f}% of them with two words exchanged")


def evaluate_optimal_on_other_corpora(setup: Setup) -> None:
    german = (setup.data / "pmb/de.sample").read_text().splitlines()
    check_split(setup, "`--method optimal` on four fifths of `pmb/de.sample`",
                [line for index, line in enumerate(german) if index % 5], german[::5])
    training, development = (setup.data / f"ud/en_atis-ud-{part}.conllu"
                             for part in ("train", "dev"))
    check_split(setup, "`--method optimal` on UD Atis",
                *(run(setup.roughcat("convert", path)).out.splitlines()
                  for path in (training, development)))
    grammar = learn(setup, training)
    picture = setup.scratch / "parse.svg"
    run(setup.roughcat("parse", grammar, "i want a flight to boston", "-o", picture))
    require("boston" in picture.read_text(), "a picture of a parse")
    report("The same, on the whole dev file",
           f"{measure_coverage(setup, grammar, development):.1f}%")


def time_optimal_scaling(setup: Setup) -> None:
    english = (setup.data / "pmb/en.sample").read_text().splitlines()
    generator = random.Random(1)

    def vary(word: re.Match[str]) -> str:
        changes = word[0].isalpha() and len(word[0]) > 3
        return f"{word[0]}{generator.randrange(5)}" if changes else word[0]
    larger = [WORD.sub(vary, line) for line in english * 10]
    for name, lines in (("`pmb/en.sample`", english), ("that, varied and repeated", larger)):
        seconds = [run_fastest(setup.roughcat("learn", "--method", "optimal",
                                              write_lines(setup.scratch / "part.sample",
                                                          part))).seconds
                   for part in (lines[:len(lines) // 10], lines)]
        ratio = seconds[1] / seconds[0]
        report(f"`--method optimal` on {len(lines) // 10} and {len(lines)} sentences of {name}",
               f"{format_duration(seconds[0])} and {format_duration(seconds[1])}, {ratio:.1f}×",
               "at most about 12×", ratio <= 12.5)


# Prints strings over a lexicon, each with NLTK's verdict: those that a walk finds by changing a
# word or two of strings in which NLTK finds long constituents.
NLTK_VERDICTS = """
import random, sys
from nltk.ccg import chart, lexicon
lex = lexicon.fromstring(open(sys.argv[1], encoding="utf-8").read())
parser = chart.CCGChartParser(lex, chart.ApplicationRuleSet)
words, rng = sorted(lex._entries), random.Random(1)
phrases = [((word,), entry.categ()) for word in words for entry in lex.categories(word)]
for _ in range(30000):
    (left, first), (right, second) = rng.choice(phrases), rng.choice(phrases)
    for rule in chart.ApplicationRuleSet:
        if len(left + right) < 8 and rule._combinator.can_combine(first, second):
            phrases += [(left + right, result) for result in rule._combinator.combine(first, second)
                        if "_var" not in str(result)]
members = sorted({string for string, result in phrases if result == lex.start()})
strings = set(rng.sample(members, min(len(members), 150)))
for string in sorted(strings) * 2 or [(word,) for word in words]:
    cut = rng.randrange(len(string) + 1)
    strings.add(string[:cut] + (rng.choice(words),) + string[cut + rng.randrange(2):])
for string in sorted(strings):
    print("yes" if any(True for _ in parser.parse(string)) else "no", " ".join(string), sep="\\t")
"""


def check_agreement_with_nltk(setup: Setup) -> None:
    python = find_nltk_interpreter()
    if not python:
        report("NLTK's lexicons", "NLTK is not installed")
        return
    rewritten = setup.scratch / "rewritten.lex"
    verdicts = []
    for lexicon in sorted((setup.data / "nltk").glob("*.lex")):
        run(setup.roughcat("convert", lexicon, "-o", rewritten))
        for path in (lexicon, rewritten):
            theirs = run([python, "-c", NLTK_VERDICTS, path])
            require(theirs.status == 0, f"NLTK reads {path.name}, from {lexicon.name}")
            strings = write_lines(setup.scratch / "strings.txt",
                                  [line.split("\t")[1] for line in theirs.out.splitlines()])
            ours = run(setup.roughcat("member", lexicon, strings))
            require(ours.out == theirs.out, f"NLTK's verdicts on {path.name}, from {lexicon.name}")
            verdicts += get_first_column(ours.out)
    report("NLTK's lexicons, as read and as written again",
           f"{len(verdicts)} strings, {verdicts.count('yes')} of them sentences",
           "every verdict is NLTK's", True)


def check_result_first_detection(setup: Setup) -> None:
    """Real lexicons, turned into CCG's convention by way of .lex, with no directive to say so."""
    result_first = setup.scratch / "turned.cg"
    outcomes = []
    for name in ("pmb/en.cg", "pmb/de.cg", "lexicons/depccg-en.cg"):
        require(not run(setup.roughcat("convert", setup.data / name)).err,
                f"{name} gives no warning")
        entries = run(setup.roughcat("convert", setup.data / name, "--to", "lex")).out.splitlines()
        write_lines(result_first, [f"w{index} : " + line.split(" => ")[-1].replace("\\.", "\\")
                                   for index, line in enumerate(entries[1:])])
        read = run(setup.roughcat("convert", result_first))
        require("result-first" in read.err, f"{name} is caught when it is result-first")
        outcomes.append(f"`{name}` " + ("refused" if read.status == 2 else "warned of"))
    report("Real lexicons written result-first", ", ".join(outcomes), "none passes silently", True)


def check_vata_round_trip(setup: Setup) -> None:
    require(run(setup.roughcat("equal", setup.data / "vtf/A0053.vtf",
                               next((setup.data / "artmc").glob("A0053*")))).status == 0,
            "A0053 is the same in VTF and in Timbuk")
    if not setup.vata:
        return
    awkward = setup.scratch / "awkward.cg"
    awkward.write_text('"like(d)", ",", "\\"", C#, "10:30", "move to", fa, 小海, a->b, "%" : x\n'
                       "fa, S : x\\S, (x\\S)/x\n")
    written = setup.scratch / "written.timbuk"
    sources = (awkward, setup.data / "pmb/en.cg", setup.data / "vtf/A0053.vtf")
    for source in sources:
        run(setup.roughcat("convert", source, "-o", written))
        echoed = run([setup.vata, "load", written])
        written.write_text(echoed.out)
        require(echoed.status == 0 and run(setup.roughcat("equal", source, written)).status == 0,
                f"VATA gives back the language of {source.name}")
    report("Timbuk that we write, loaded and printed by VATA", f"{len(sources)} languages",
           "each is the same", True)


BENCHMARKS = [time_readers, evaluate_optimal_on_english, evaluate_optimal_on_other_corpora,
              time_optimal_scaling,
              check_agreement_with_nltk, check_result_first_detection, check_vata_round_trip]
