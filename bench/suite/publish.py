"""Takes a run's folder into a checkout: its results, its pictures, and the tables that follow from them."""

import re
import subprocess
from pathlib import Path

from markup import paragraphs
from results import Results, replace_file
from tables import SECTIONS

PAGES = ("README.md", "docs/performance.md")
GENERATED = re.compile(r"(<!-- bench: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def kept_results(checkout: Path, on_cpu: bool) -> Results:
    return Results(checkout / "bench" / "results" / ("cpu.json" if on_cpu else "gpu.json"))


def keep(run: Results, checkout: Path) -> None:
    """A job that failed, or did not run, keeps its earlier result."""
    kept = {on_cpu: kept_results(checkout, on_cpu) for on_cpu in (False, True)}
    for name, record in run.records.items():
        group, _, what = name.partition("/")
        if not run.has(name) or record["sizes"] not in (("full", "reduced") if record["on_cpu"] else ("full",)):
            continue
        if group != "pictures":
            kept[record["on_cpu"]].add(name, record)
        elif record["sizes"] == "full":
            target = checkout / "docs" / "images" / f"{what}.jpg"
            source = run.path.with_name(f"{what}.png")
            jpeg = subprocess.run(["cjpeg", "-quality", "85", "-optimize", source], stdout=subprocess.PIPE, check=True)
            target.write_bytes(jpeg.stdout)


def rewritten(page: Path, checkout: Path) -> str:
    gpu, cpu = (kept_results(checkout, on_cpu) for on_cpu in (False, True))

    def fill(match: re.Match[str]) -> str:
        if match[2] not in SECTIONS:
            raise ValueError(f"{page}: there is no table called {match[2]}")
        devices = (gpu,) if match[2] == "headline" else (gpu, cpu)
        return f"{match[1]}\n{paragraphs(*map(SECTIONS[match[2]], devices))}\n\n{match[3]}"

    return GENERATED.sub(fill, page.read_text(encoding="utf-8"))


def publish(run: Results, checkout: Path) -> None:
    keep(run, checkout)
    for page in PAGES:
        replace_file(checkout / page, rewritten(checkout / page, checkout))
