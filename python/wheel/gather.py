"""usage: gather.py ENVIRONMENT BUILT FOLDER

Fills FOLDER with what a wheel holds besides its Python: the module and the CLI from BUILT, and from the environment
lavapipe, every library that those need, and their licences.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from licences import copy_licences
from relocate import point_at_system

LAVAPIPE = "libvulkan_lvp.so"
# A process must have one loader, and unwinds with one runtime; any version of either will do.
SHARED_NAMES = {"libvulkan.so.1", "libgcc_s.so.1"}
BUILT_IN = [
    "include/CLI/CLI.hpp",
    "include/fast_float/fast_float.h",
    "include/glm/glm.hpp",
    "include/nlohmann/json.hpp",
    "include/vulkan/vulkan.h",
    "include/xxhash.h",
]


def own_name(library: str) -> str:
    """A process loads one library of a name, and another package's may be of any version."""
    return library if library in SHARED_NAMES else library.replace(".so", "-myriad.so", 1)


def gather(environment: Path, built: Path, folder: Path) -> None:
    libraries = folder / "libs"
    found = {LAVAPIPE}
    waiting = [(module, folder / module.name) for module in built.glob("_myriad*.so")]
    waiting += [(built / "bin/myriad", folder / "bin/myriad"), (environment / "lib" / LAVAPIPE, libraries / LAVAPIPE)]
    while waiting:
        source, copy = waiting.pop()
        copy.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
        copy.chmod(0o755)
        point_at_system(copy, environment)

        needed = subprocess.run(["patchelf", "--print-needed", copy], check=True, capture_output=True, text=True)
        ours = [name for name in needed.stdout.split() if (environment / "lib" / name).exists()]
        waiting += [(environment / "lib" / name, libraries / own_name(name)) for name in ours if name not in found]
        found.update(ours)
        changes = [word for name in ours for word in ("--replace-needed", name, own_name(name))]
        changes += ["--set-soname", copy.name] if copy.parent == libraries else []
        subprocess.run(["patchelf", *changes, copy], check=True)
        way = {folder: "/libs", libraries: ""}.get(copy.parent, "/../libs")
        subprocess.run(["patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN{way}", copy], check=True)

    manifest = json.loads(next(environment.glob("share/vulkan/icd.d/lvp_icd.*.json")).read_bytes())
    manifest["ICD"]["library_path"] = f"./{LAVAPIPE}"
    (libraries / "lavapipe.json").write_text(json.dumps(manifest), encoding="utf-8")
    copy_licences(environment, folder / "licences", [*found, *BUILT_IN])
    shutil.copytree(built.parent / "nanobind", folder / "licences/nanobind")


if __name__ == "__main__":
    gather(*map(Path, sys.argv[1:]))
