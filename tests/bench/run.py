"""Runs every bench_*.py beside it. Each has BENCHMARKS, a list of functions of a Setup."""

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import Setup


def optional_path(text: str) -> Path | None:
    return Path(text).resolve() if text else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("build", "data", "vata", "z3", "baseline"):
        parser.add_argument(f"--{name}", type=optional_path)
    parser.add_argument("--only", default="", help="run those whose module.function contains this")
    options = parser.parse_args()
    if not options.data or not options.data.is_dir():
        parser.error("name the data directory: make bench DATA=directory")
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        for benchmark in importlib.import_module(path.stem).BENCHMARKS:
            if options.only in f"{path.stem}.{benchmark.__name__}":
                with tempfile.TemporaryDirectory() as scratch:
                    benchmark(Setup(options.build, options.data, Path(scratch), options.vata,
                                    options.z3, options.baseline))


if __name__ == "__main__":
    main()
