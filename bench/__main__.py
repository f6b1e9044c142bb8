"""Times each row beside its alternative, checks that both give the same answer, prints a table."""

import argparse
import dataclasses
import importlib
import json
import pkgutil
import random
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from bench import rows
from bench.context import Context, Result, WrongAnswer, drop_callers_settings


def all_rows() -> dict[str, ModuleType]:
    names = [module.name for module in pkgutil.iter_modules(rows.__path__)]
    return {name: importlib.import_module(f"bench.rows.{name}") for name in names}


def parse_arguments(known: dict[str, ModuleType]) -> argparse.Namespace:
    listing = "\n".join(f"  {name:16}{module.__doc__}" for name, module in known.items())
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog=f"rows:\n{listing}\n\nexample:\n  ./dev bench globs one_test --seed 7",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies sizes and durations")
    parser.add_argument("--seed", type=int, default=1, help="for other names and patterns")
    parser.add_argument("--build", type=Path, default=Path("build-release"))
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in known]:
        parser.error(f"unknown row {unknown[0]!r}; use one of: {', '.join(known)}")
    if not arguments.scale > 0:
        parser.error("--scale must be above 0")
    return arguments


def table(results: list[Result], judged: bool) -> str:
    lines = [["work", "skipbook", "alternative", "ratio", "must reach", "met"]]
    for result in results:
        verdict = ("yes" if result.met else "NO") if judged else "-"
        lines.append([*dataclasses.astuple(result)[:-1], verdict])
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def main() -> int:
    known = all_rows()
    arguments = parse_arguments(known)
    drop_callers_settings()

    results: list[Result] = []
    for name in arguments.rows or known:
        print(f"bench: {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            rng = random.Random(arguments.seed)
            context = Context(arguments.build.resolve(), Path(folder), arguments.scale, rng)
            try:
                results += known[name].measure(context)
            except WrongAnswer as error:
                print(f"bench: {name}: {error}", file=sys.stderr)
                return 2

    judged = arguments.scale == 1  # the targets are set for the full sizes
    if arguments.json:
        print(json.dumps([dataclasses.asdict(result) for result in results], indent=2))
    else:
        print(table(results, judged))
    return 1 if judged and not all(result.met for result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
