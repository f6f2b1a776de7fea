"""Tests each mutant of the library, and fails on a survivor that `equivalent.txt` does not explain."""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from itertools import product
from pathlib import Path
from typing import Any

from switches import SWITCH, Mutant, batches, listed, switched

# The tests of each folder, in two rounds. The first catches most of its mutants, and soon.
READERS = ["any_grids::", "arrays::", "field_cases::", "format::", "images::", "judge_files::", "outside_data::"]
READERS += ["text_maps::", "traits::"]
ALL = ["::"]
TESTS = {
    "format": (["text_maps::", "images::"], READERS),
    "format/image": (["images::", "arrays::"], READERS),
    "format/judge": (["judge_files::", "line::"], READERS),
    "format/map": (["text_maps::", "any_grids::"], READERS),
    "format/text": (["judge_files::", "text_maps::", "any_grids::", "line::bad"], READERS),
    "generate": (["grid::"], ["traits::"]),
    "grid": (["grid::"], ALL),
    "grid/fill": (
        ["grid::fill", "corridors::lanes"],
        ["corridors::", "grid::", "regions::", "searches::", "bulk::", "traits::"],
    ),
    "grid/octile": (["octile::"], ["traits::"]),
    "grid/regions": (["regions::"], ["grid::", "bulk::", "octile::", "traits::"]),
    "grid/store": (["grid::"], ALL),
    "grid/wave": (["corridors::", "searches::bounded"], ["searches::", "grid::", "bulk::", "traits::"]),
    "line": (["line::"], ["traits::"]),
    "naive": (["oracles::"], ALL),
    "simd": (["simd::"], ALL),
}
# Processor seconds for each round: several times what it takes.
SECONDS = [6, 30]
BUILD = "cargo test --no-run --message-format json --profile mutants --no-default-features --features npy,png".split()
# Unoptimized, a build is several times quicker, and the tests are much slower.
HASTY = ["--config", "profile.mutants.package.floodline.opt-level=0"]
UNITS, LIBRARY = ["--lib"], ["--test", "library"]


class Trials:
    def __init__(self, work: Path) -> None:
        self.tree, self.record = work / "tree", work / "outcomes.json"
        self.outcomes: dict[str, str] = {}
        for name in ["src", "tests", "benches"]:
            shutil.rmtree(self.tree / name, ignore_errors=True)
            shutil.copytree(name, self.tree / name, copy_function=shutil.copy)
        for name in ["Cargo.toml", "Cargo.lock", "README.md"]:
            shutil.copy(name, self.tree)
        self.mutants = listed(self.tree)
        self.sources = {mutant.file: (self.tree / mutant.file).read_text() for mutant in self.mutants}
        with (self.tree / "src/lib.rs").open("a") as root:
            root.write(SWITCH)

    def build(self, texts: dict[str, str], targets: list[str]) -> tuple[list[str], list[Any]]:
        """Builds the tests with these files. Gives their programs, or the errors."""
        for file, text in texts.items():
            (self.tree / file).write_text(text)
        done = subprocess.run(
            [*BUILD, *targets],
            cwd=self.tree,
            capture_output=True,
        )
        for file in texts:
            (self.tree / file).write_text(self.sources[file])
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        errors = [line["message"] for line in lines if line.get("message", {}).get("level") == "error"]
        if done.returncode and not any(error["spans"] for error in errors):
            raise SystemExit(done.stderr.decode() + "".join(error["rendered"][:1000] for error in errors))
        return [line["executable"] for line in lines if line.get("executable")], errors

    def test(self, programs: list[str], number: int, folder: str, limits: list[int] = SECONDS) -> str:
        first, then = TESTS[folder]
        # The published octile lengths take minutes.
        skips = [f"--skip={name}" for name in [*first, "published"]]
        rounds = zip(limits, [first, then + skips], strict=False)
        for (seconds, words), program in product(rounds, sorted(programs)):
            # A mutant may allocate without end. RUSTC_BOOTSTRAP lets the tests stop at a failure.
            limited = f'ulimit -v 8000000; ulimit -c 0; ulimit -S -t {seconds}; exec "$@"'
            settings = {"RUSTC_BOOTSTRAP": "1", "RUST_BACKTRACE": "0", "PROPTEST_MAX_SHRINK_ITERS": "0"}
            status = subprocess.call(
                ["sh", "-c", limited, "sh", program, "-Zunstable-options", "--fail-fast", "--test-threads=1", *words],
                cwd=self.tree,
                env=os.environ | settings | {"MUTANT": str(number)},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            if status:
                return "timeout" if status == -signal.SIGXCPU else "caught"
        return "survived"

    def together(self, mutants: list[Mutant]) -> None:
        """One build serves them all, once the arms that the compiler refuses are dropped."""
        while mutants:
            files = {mutant.file for mutant in mutants}
            made = {file: switched(self.sources[file], [m for m in mutants if m.file == file]) for file in files}
            programs, errors = self.build({file: text for file, (text, _) in made.items()}, UNITS + LIBRARY)
            if not errors:
                break
            places = [place for error in errors for span in error["spans"] for place in with_callers(span)]
            refused = {
                mutant for file, byte in places if file in made for mutant, arm in made[file][1].items() if byte in arm
            }
            if not refused:
                raise SystemExit("".join(error["rendered"] for error in errors))
            for mutant in refused:
                self.note(mutant, "unviable")
            mutants = [mutant for mutant in mutants if mutant not in refused]
        for folder in set(map(folder_of, mutants)):
            if self.test(programs, 0, folder) != "survived":
                raise SystemExit(f"the tests fail with no mutant, in {folder}")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = pool.map(lambda mutant: self.test(programs, mutant.number, folder_of(mutant)), mutants)
            for mutant, outcome in zip(mutants, outcomes, strict=True):
                self.note(mutant, outcome)

    def each_alone(self, mutants: list[Mutant]) -> None:
        for folder in set(map(folder_of, mutants)):
            if self.test(self.build({}, HASTY + LIBRARY)[0], 0, folder, SECONDS[:1]) == "caught":
                raise SystemExit(f"the unoptimized tests fail with no mutant, in {folder}")
        for mutant in mutants:
            self.alone(mutant)

    def alone(self, mutant: Mutant) -> None:
        source = self.sources[mutant.file]
        texts = {mutant.file: mutant.applied(source, (0, len(source)))}
        programs, errors = self.build(texts, HASTY + LIBRARY)
        if errors or self.test(programs, 0, folder_of(mutant), SECONDS[:1]) == "caught":
            return self.note(mutant, "unviable" if errors else "caught")
        for targets in [LIBRARY, UNITS]:
            programs, errors = self.build(texts, targets)
            if (outcome := "unviable" if errors else self.test(programs, 0, folder_of(mutant))) != "survived":
                break
        self.note(mutant, outcome)

    def note(self, mutant: Mutant, outcome: str) -> None:
        self.outcomes[mutant.key] = outcome
        self.record.write_text(json.dumps(self.outcomes))
        print(outcome, mutant.name, flush=True)

    def run(self, mutants: list[Mutant]) -> None:
        for batch in batches(self.sources, mutants):
            self.together(batch)
        self.each_alone([mutant for mutant in mutants if not mutant.body])


def folder_of(mutant: Mutant) -> str:
    return str(Path(mutant.file).parent.relative_to("src"))


def without_place(name: str) -> str:
    return re.sub(r":\d+:\d+", "", name)


def with_callers(span: dict[str, Any]) -> list[tuple[str, int]]:
    """Where an error lies, and where each macro that it lies in was called."""
    callers = with_callers(span["expansion"]["span"]) if span["expansion"] else []
    return [(span["file_name"], span["byte_start"]), *callers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--resume", action="store_true", help="retest only unexplained survivors, and files that have changed"
    )
    parser.add_argument("patterns", nargs="*", default=["*"], help="the files to mutate, such as 'src/line/*'")
    options = parser.parse_args()
    trials = Trials(options.work)
    if options.resume and trials.record.exists():
        trials.outcomes = json.loads(trials.record.read_text())
    mutants = [m for m in trials.mutants if any(fnmatch(m.file, pattern) for pattern in options.patterns)]
    # Places are left out, so that the record outlives an edit. Each of its lines excuses one mutant.
    excuses = Path("tests/mutants/equivalent.txt").read_text().splitlines()

    def names(outcome: str) -> list[str]:
        return [mutant.name for mutant in mutants if trials.outcomes.get(mutant.key) == outcome]

    def unexplained() -> list[str]:
        beyond = Counter(map(without_place, names("survived"))) - Counter(excuses)
        return [name for name in names("survived") if without_place(name) in beyond]

    again = unexplained()
    trials.run([mutant for mutant in mutants if mutant.key not in trials.outcomes or mutant.name in again])
    print("\nTimeouts:", *names("timeout"), "\nUnexplained survivors:", *unexplained(), sep="\n")
    unused = Counter(excuses) - Counter(map(without_place, names("survived")))
    files = {mutant.file for mutant in mutants}
    print(
        "\nExplained, but no survivors:", *(line for line in unused.elements() if line.split(":")[0] in files), sep="\n"
    )
    print("\nIn all:", dict(Counter(trials.outcomes[mutant.key] for mutant in mutants)))
    raise SystemExit(bool(unexplained()))


if __name__ == "__main__":
    main()
