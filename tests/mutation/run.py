"""Mutation-tests the rules. Fails if a mutant survives with no reason, or if a reason names no mutant."""

import argparse
import ast
import json
import os
import sys
import tomllib
from collections import Counter
from pathlib import Path

import scope
import trials
from changes import mutants

ROOT = Path(__file__).parents[2]
SURVIVORS = Path(__file__).with_name("survivors.toml")
_SLOW_SECONDS = 60


def mutants_of(system):
    for part in scope.CODE[system].split():
        module, _, only = part.partition(":")
        tree = ast.parse((ROOT / "py/eyeline/systems" / system / f"{module}.py").read_text("utf-8"))
        found = mutants(f"{system}.{module}", tree, only or None)
        if only and not found:
            sys.exit(f"scope.py names {system}.{part}, which has nothing to change.")
        yield from found


def excused():
    groups = tomllib.loads(SURVIVORS.read_text("utf-8"))
    return {
        (place, change) for place in groups for group in groups[place] for change in group["changes"] if group["why"]
    }


class Hunt:
    """Tries first the test that killed a mutant last time, and then those that have killed most for their cost."""

    def __init__(self, system, found, items):
        self.system, self.items, self.functions = system, items, trials.live_functions()
        self.slow = [name for name, item in items.items() if item.path.name in scope.SLOW]
        quick = {name: item for name, item in items.items() if name not in self.slow}
        reach = trials.forked(trials.reach, quick, found, self.functions)
        self.seconds = {name: seconds for name, (seconds, _) in reach.items()}
        self.reaching = {id(mutant): [] for mutant in found}
        for name, (_, numbers) in reach.items():
            for number in numbers:
                self.reaching[id(found[number])].append(name)
        self.notes = ROOT / ".pytest_cache" / f"killers-{system}.json"
        self.killers = json.loads(self.notes.read_text()) if self.notes.exists() else {}

    def killer(self, mutant, with_slow):
        killers = self.killers.setdefault(mutant.place, {})
        last, kills = killers.get(mutant.change), Counter(killers.values())
        quick = self.reaching[id(mutant)] if mutant.function else self.seconds
        names = sorted(quick, key=lambda name: self.seconds[name] / (1 + 9 * kills[name]))
        names += sorted(self.slow, key=lambda name: -kills[name]) if with_slow or last in self.slow else []
        limits = {
            name: 1 + 10 * self.seconds[name] if name in self.seconds else _SLOW_SECONDS
            for name in sorted(names, key=lambda name: name != last)
        }
        if mutant.function:
            tests = [(self.items[name], seconds) for name, seconds in limits.items()]
            killer = trials.forked(trials.in_place, mutant, self.functions, tests)
        else:
            files = sorted({name.partition("::")[0] for name in limits})
            killer = trials.forked(trials.imported_afresh, mutant, files, limits)
        killers[mutant.change] = killer
        self.notes.parent.mkdir(exist_ok=True)
        self.notes.write_text(json.dumps(self.killers))
        return killer


def faults_of(system, options):
    found = [mutant for mutant in mutants_of(system) if mutant.place.startswith(options.places)]
    listed = {key for key in excused() if key[0].startswith(f"{system}.") and key[0].startswith(options.places)}
    gone = listed - {(mutant.place, mutant.change) for mutant in found}
    for place, change in sorted(gone):
        print(f"Listed, but there is no such mutant: {place}: {change}")

    def hunt_all(items):
        hunt, count = Hunt(system, found, items), Counter()
        for mutant in found:
            is_listed = (mutant.place, mutant.change) in listed
            killer = None if is_listed and options.quick else hunt.killer(mutant, not is_listed and not options.quick)
            count["killed" if killer else "listed" if is_listed else "unexplained"] += 1
            if bool(killer) == is_listed:
                what = f"Listed, but {killer} kills it" if killer else "Survives"
                print(f"{what}: {mutant.place}: {mutant.change}", flush=True)
        totals = ", ".join(f"{count[kind]} {kind}" for kind in ("killed", "listed", "unexplained"))
        print(f"{system}: {len(found)} mutants, {totals}.", flush=True)
        return count["unexplained"]

    if not found:
        sys.exit(f"Nothing in {system} that is in scope starts with {' or '.join(options.places)}.")
    if (faults := trials.collected(scope.tests(system), hunt_all)) is None:
        sys.exit(f"The tests of {system} did not run. Try: pytest {' '.join(scope.tests(system)[:-2])}")
    return faults + len(gone)


def main():
    # Whether a set comes out sorted must not be left to chance.
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONHASHSEED": "0"})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", help="as in rooms, rooms.sight or rooms.sight.Look.cover (default: all)")
    parser.add_argument("--quick", action="store_true", help="skip the listed survivors and the slow tests")
    options = parser.parse_args()
    options.places = tuple(options.places or scope.CODE)
    systems = dict.fromkeys(place.partition(".")[0] for place in options.places)
    if unknown := systems.keys() - scope.CODE:
        parser.error(f"{min(unknown)} is not one of {', '.join(scope.CODE)}")
    os.chdir(ROOT)
    sys.dont_write_bytecode = False  # Each changed constant imports everything again.
    sys.path.insert(0, str(ROOT / "py"))
    return min(1, sum(trials.forked(faults_of, system, options) for system in systems))


if __name__ == "__main__":
    sys.exit(main())
