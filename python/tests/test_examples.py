"""The examples, as a user runs them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from conftest import shared


def run(example: str, *arguments) -> str:
    script = Path(__file__).parents[1] / "examples" / example
    done = subprocess.run([sys.executable, "-B", script, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_mujocos_rays_agree_with_the_pictures(tmp_path):
    scans = [shared("scans/bunny_69k.ply")] * 2
    assert "MuJoCo's id" in run(
        "mujoco_worlds.py", tmp_path / "a.png", *scans, "--worlds", 4, "--steps", 6, "--size", 96
    )
    assert Image.open(tmp_path / "a.png").size == (192, 192)


def test_the_dataset_is_made_once(tmp_path):
    arguments = (
        tmp_path,
        shared("formats/fbx/blender_suzanne_multimaterial_7400_binary.fbx"),
        "--views",
        3,
        "--size",
        32,
    )
    assert "Wrote 9 files" in run("dask_dataset.py", *arguments)
    alpha, depth = (
        np.asarray(Image.open(tmp_path / "views/color/000002.png"))[..., 3],
        np.load(tmp_path / "views/depth/000002.npy"),
    )
    assert depth.any() and ((alpha > 0) == (depth > 0)).all()
    assert "kept 1; 0 failed\nWrote 0 files" in run("dask_dataset.py", *arguments)
