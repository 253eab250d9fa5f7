"""Fails on an include, or a use of an rc_ function, that points to a higher layer.

Run it from the root of the checkout. docs/architecture.md describes the layers.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the lowest to the highest. A file belongs to the longest path that contains it.
LAYERS = [
    "include",
    "src/base",
    "automata",
    "src/solver",
    "src/grammar",
    "src/parse",
    "src/language",
    "src/learn/core",
    "src/learn/rigid",
    "src/learn/optimal",
    "src/learn/categorial",
    "src/learn/categorial/local_search",
    "src/learn/categorial/search",
    "src/learn/typed",
    "src/learn/phrase_structure",
    "src/learn",
    "src/learn/version_space",
    "src/learn/identification",
    "src/formats",
    "viz",
    "src/api",
    "src/cli",
]
# Layers that include only the public headers and their own.
CLIENTS = {"src/cli"}

INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
# A function with a body, or a row of the macros in src/api/entry_point.h.
DEFINITION = re.compile(r"^(?:\w[^(;\n]*\b|[A-Z]+\()(rc_\w+)(?:,|\([^;{]*\{)", re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
STRING = re.compile(r"""'(?:[^'\\]|\\.)'|"(?:[^"\\\n]|\\.)*\"""")


def find_layer(path: Path) -> str:
    containing = [layer for layer in LAYERS if path.is_relative_to(layer)]
    if not containing:
        sys.exit(f"{path}: its directory is not in LAYERS of {__file__}")
    return max(containing, key=len)


def is_higher(layer: str, other: str) -> bool:
    return LAYERS.index(layer) > LAYERS.index(other)


def find_violations(sources: dict[Path, str]) -> Iterator[str]:
    function_layers = {
        name: find_layer(path) for path in sources for name in DEFINITION.findall(sources[path])
    }
    for path, text in sources.items():
        layer = find_layer(path)
        for name in INCLUDE.findall(text):
            roots = (str(path.parent), "include", "src", ".")
            candidates = (Path(os.path.normpath(Path(root, name))) for root in roots)
            target = next((find_layer(header) for header in candidates if header in sources), layer)
            if is_higher(target, layer) or (layer in CLIENTS and target not in ("include", layer)):
                yield f"{path}: {layer} may not include {name}, of {target}"
        for name in sorted(set(re.findall(r"\brc_\w+", STRING.sub("", text)))):
            if layer != "include" and is_higher(function_layers.get(name, layer), layer):
                yield f"{path}: {layer} may not call {name}, of {function_layers[name]}"


def main() -> None:
    roots = ("include", "src", "automata", "viz")
    paths = sorted(path for root in roots for path in Path(root).rglob("*.[ch]"))
    sources = {path: COMMENT.sub("", path.read_text(encoding="utf-8")) for path in paths}
    sys.exit("\n".join(find_violations(sources)) or None)


if __name__ == "__main__":
    main()
