"""usage: licences.py ENVIRONMENT FOLDER FILE...

Copies into FOLDER the licences of the conda packages that installed these files, and lists them. A file is a library's
name, or the path of a header below the environment.
"""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    files: frozenset[str]
    texts: Path
    """The folder of its licences, which conda does not install."""


def read_packages(environment: Path) -> list[Package]:
    packages = []
    for path in sorted(environment.glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        # ./dev keeps a copy, as conda's cache may be cleaned at any time.
        kept = environment / ".licences" / path.stem
        texts = kept if kept.is_dir() else Path(record["extracted_package_dir"], "info/licenses")
        packages.append(
            Package(record["name"], record["version"], record.get("license", ""), frozenset(record["files"]), texts)
        )
    return packages


def find_texts(package: Package, environment: Path, packages: list[Package]) -> dict[Path, Path]:
    """From where each goes to where it is."""
    texts = {path.relative_to(package.texts): path for path in package.texts.rglob("*") if path.is_file()}
    for file in map(Path, package.files):
        # The licence of libjpeg-turbo takes in the terms of this README.
        if file.is_relative_to("share/licenses") or file.name == "README.ijg":
            texts[Path(file.name)] = environment / file
    # GCC's libraries bring only their exception to the GPL. The linker brings the GPL itself.
    if package.licence.startswith("GPL-3.0"):
        linker = next(other for other in packages if other.name.startswith("ld_impl_"))
        texts[Path("COPYING3")] = linker.texts / "COPYING3"
    return texts


def copy_licences(environment: Path, folder: Path, files: list[str]) -> None:
    packages = read_packages(environment)
    owned: dict[Package, list[str]] = {}
    for file in sorted(set(files)):
        owner = next((package for package in packages if {file, f"lib/{file}"} & package.files), None)
        if owner is None:
            sys.exit(f"{file}: no package of {environment} installed it, so its licence is unknown")
        owned.setdefault(owner, []).append(file)

    rows = []
    for package, its_files in owned.items():
        texts = find_texts(package, environment, packages)
        if not texts or not all(text.is_file() for text in texts.values()):
            sys.exit(f"{package.name}: its licence is no longer in conda's cache; create {environment} again")
        for name, text in texts.items():
            (folder / package.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / package.name / name)
        rows.append(f"| {package.name} | {package.version} | {package.licence} | {', '.join(its_files)} |\n")
    heading = (
        "# Other people's code\n\n"
        "The folder of each package's name holds its licence. Headers are compiled into Myriad's own files.\n\n"
        "| Package | Version | Licence | Files |\n|---|---|---|---|\n"
    )
    (folder / "README.md").write_text(heading + "".join(sorted(rows)), encoding="utf-8")


if __name__ == "__main__":
    copy_licences(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
