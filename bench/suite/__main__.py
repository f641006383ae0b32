"""Runs Myriad's benchmarks, and writes their tables. It needs only Python's standard library."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from jobs import SIZES
from markup import paragraphs
from plan import GROUPS, Plan
from publish import publish
from results import Results
from runner import Device, Runner
from tables import SECTIONS


def folder(text: str) -> Path:
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)} [default: all]")
    add("--out", type=folder, default="bench-results", metavar="FOLDER", help="for results.json and the pictures")
    add("--models", type=folder, metavar="FOLDER", help="holds the models of docs/performance.md, at any depth")
    add("--device", metavar="N", default="0", help="a number from `myriad devices` [default: the best]")
    add("--sizes", choices=list(SIZES), help="[default: full, or reduced on a CPU]")
    add("--timeout", type=float, metavar="S", help="for each command [default: 300, or 3600 on a CPU]")
    add("--from", dest="earlier", type=folder, metavar="FOLDER", help="run nothing, and take an earlier run's --out")
    add("--programs", type=folder, required=True, help=argparse.SUPPRESS)
    add("--checkout", type=folder, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    for group in set(arguments.groups) - set(GROUPS):
        parser.error(f"there is no group {group}; there are {', '.join(GROUPS)}")
    if arguments.earlier and arguments.groups:
        parser.error("--from runs no group")
    return arguments


def find_device(programs: Path, number: str) -> Device:
    listed = subprocess.run([programs / "myriad", "devices"], stdout=subprocess.PIPE, encoding="utf-8", check=True)
    for found, name, kind in re.findall(r"^(\d+)  (.+?): (CPU|other|\w+ GPU)", listed.stdout, re.MULTILINE):
        if found == number:
            return Device(number, name, kind == "CPU")
    raise ValueError(f"there is no device {number}: `myriad devices` lists them")


def measure(arguments: argparse.Namespace, results: Results) -> list[str]:
    """Returns the names of the jobs that failed."""
    device = find_device(arguments.programs, arguments.device)
    sizes = arguments.sizes or ("reduced" if device.is_cpu else "full")
    timeout = arguments.timeout or (3600 if device.is_cpu else 300)
    jobs = Plan(SIZES[sizes], device.number, device.is_cpu, arguments.out).jobs(arguments.groups or list(GROUPS))
    arguments.out.mkdir(parents=True, exist_ok=True)
    results.records.clear()
    with tempfile.TemporaryDirectory(prefix="myriad-bench-") as scratch:
        runner = Runner(arguments.programs, arguments.models, Path(scratch), results, device, sizes, timeout)
        runner.run_all(jobs)
    return runner.failures


def main() -> int:
    arguments = parse_arguments()
    results = Results((arguments.earlier or arguments.out) / "results.json")
    if arguments.earlier and not results.records:
        raise ValueError(f"{results.path}: there are no results here")
    failures = [] if arguments.earlier else measure(arguments, results)
    print(paragraphs(*(f"## {name}\n\n{text}" for name, section in SECTIONS.items() if (text := section(results)))))
    if arguments.checkout:
        publish(results, arguments.checkout)
    if failures:
        print(f"bench: these failed: {', '.join(failures)}", file=sys.stderr)
    return 1 if failures else 0


try:
    sys.exit(main())
except (OSError, ValueError, subprocess.CalledProcessError) as failure:
    sys.exit(f"bench: {failure}")
