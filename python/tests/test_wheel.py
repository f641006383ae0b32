"""The wheel, installed outside the checkout, with nothing of its environment but Python and NumPy."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]


def test_it_draws_the_manuals_first_picture(tmp_path):
    def run(*command) -> str:
        bare = {"PATH": f"{tmp_path}/venv/bin:/usr/bin:/bin", "HOME": str(Path.home()), "MYRIAD_CACHE": str(tmp_path)}
        done = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    subprocess.run([ROOT / "dev", "wheel", tmp_path], check=True)
    (wheel,) = tmp_path.glob("myriad-*-cp312-abi3-*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    run(sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-index", "--no-deps", wheel)
    (site,) = tmp_path.glob("venv/lib/*/site-packages")
    (site / "numpy").symlink_to(Path(np.__file__).parent)

    for program in (*site.glob("myriad/*.so"), site / "myriad/bin/myriad", site / "myriad/libs/libvulkan_lvp.so"):
        libraries = run("ldd", program)
        assert "not found" not in libraries and str(ROOT) not in libraries, libraries
    assert {"py.typed", "_myriad.pyi", "licences"} <= {file.name for file in (site / "myriad").iterdir()}

    (tmp_path / "corner.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    run("myriad", "export", "corner.obj", "-o", "model.glb")
    assert "llvmpipe" in run("myriad", "devices")
    first = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[1]
    assert first in (ROOT / "README.md").read_text()
    run("python", "-c", first)
    picture = np.asarray(Image.open(tmp_path / "model.png")).astype(int)
    middle = picture[len(picture) // 2]
    assert np.abs(middle - middle[0]).max() > 50
