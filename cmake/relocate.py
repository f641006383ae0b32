"""Makes installed libraries independent of the environment that they came from, and of the host's C++ library."""

import argparse
import re
import subprocess
from pathlib import Path

CXX_LIBRARY = "libstdc++.so.6"
OWN_CXX_LIBRARY = "libstdc++-myriad.so.6"


def point_at_system(library: Path, environment: Path) -> None:
    """Conda writes its folder into the libraries that read settings or data, such as Vulkan's loader and Xlib."""

    def replace(found: re.Match[bytes]) -> bytes:
        path = found[1] if found[1].startswith(b"/etc") else b"/usr" + found[1]
        return path.ljust(len(found[0]), b"\0")

    contents = library.read_bytes()
    for spelling in {environment, environment.resolve()}:
        contents = re.sub(re.escape(bytes(spelling)) + rb"([^\0]*)", replace, contents)
    library.write_bytes(contents)


def hide_build_folder(library: Path) -> None:
    """Some libraries name their sources in messages. Code may point into such a path, so its end stays in place."""
    contents = re.sub(
        rb"/home/conda/feedstock_root/[^\0]*?/work/",
        lambda found: b".".ljust(len(found[0]), b"/"),
        library.read_bytes(),
    )
    library.write_bytes(contents)


def rename_cxx_library(folder: Path, users: list[Path], patchelf: str) -> None:
    """A process loads one library of a name, and a host's may be too old for these."""
    link = folder / CXX_LIBRARY
    if not link.exists():
        return
    real = link.resolve()
    subprocess.run([patchelf, "--set-soname", OWN_CXX_LIBRARY, real], check=True)
    for user in users:
        if CXX_LIBRARY.encode() in user.read_bytes() and user != real:
            subprocess.run([patchelf, "--replace-needed", CXX_LIBRARY, OWN_CXX_LIBRARY, user], check=True)
    real.replace(folder / OWN_CXX_LIBRARY)
    # The CLI still asks for the usual name, so that it shares one copy with the GPU's driver.
    link.unlink(missing_ok=True)
    link.symlink_to(OWN_CXX_LIBRARY)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--environment", type=Path, required=True)
    parser.add_argument("--patchelf", required=True)
    parser.add_argument("--strip", required=True)
    parser.add_argument("folder", type=Path, help="of the libraries that came from the environment")
    parser.add_argument("own", type=Path, nargs="*", help="Myriad's libraries")
    options = parser.parse_args()

    folder = options.folder.resolve()
    libraries = [path for path in sorted(folder.glob("*")) if not path.is_symlink() and path.name != OWN_CXX_LIBRARY]
    for library in libraries:
        subprocess.run([options.strip, "--strip-debug", library], check=True)
        point_at_system(library, options.environment)
        hide_build_folder(library)
    rename_cxx_library(folder, libraries + options.own, options.patchelf)


if __name__ == "__main__":
    main()
