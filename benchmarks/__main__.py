"""`python -m benchmarks DATA [NAME...]` prints a Markdown table of ratios. Run it on an idle machine."""

import argparse
from importlib import import_module
from pathlib import Path

USUAL = (
    *("engine", "reading", "adding", "training", "commands", "pages", "during_run", "desk"),
    *("categories", "active_learning", "clusters", "abbreviations"),
)
LONG = ("scale_abstracts", "scale_full_texts")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets; see docs/performance.md")
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(USUAL)}; or {', '.join(LONG)}")
    arguments = parser.parse_args()
    for name in set(arguments.names) - {*USUAL, *LONG}:
        parser.error(f"there is no benchmark {name}")
    print("| what | litgrove | against | | ratio |\n|---|---|---|---|---|")
    for name in arguments.names or USUAL:
        for ratio in import_module(f"benchmarks.{name}").run(arguments.data):
            print(ratio, flush=True)


if __name__ == "__main__":
    main()
