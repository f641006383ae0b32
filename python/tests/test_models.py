"""Building, info and export, against the command line."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import myriad
from conftest import ball_arrays


@pytest.fixture
def model_file(tmp_path):
    points, triangles = ball_arrays(24)
    lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"f {a} {b} {c}" for a, b, c in triangles + 1]
    (tmp_path / "bäll.obj").write_text("\n".join(lines))
    return tmp_path / "bäll.obj"


def command(*arguments) -> str:
    return subprocess.run(
        [sys.executable, "-Bm", "myriad", *arguments], check=True, capture_output=True
    ).stdout.decode()


def test_they_give_what_the_command_line_does(model_file, tmp_path):
    shares = []
    options = myriad.BuildOptions(scale=0.5, up="z")
    assert myriad.build(model_file, tmp_path / "a.myr", options, progress=shares.append) == [model_file]
    command("build", model_file, "-o", tmp_path / "b.myr", "--scale", "0.5", "--up", "z")
    assert (tmp_path / "a.myr").read_bytes() == (tmp_path / "b.myr").read_bytes()
    assert shares == sorted(shares) and shares[0] < 1 == shares[-1]
    assert myriad.info(tmp_path / "a.myr") == json.loads(command("info", tmp_path / "b.myr", "--json"))
    report = myriad.export(tmp_path / "a.myr", tmp_path / "a.glb", triangles=500)
    assert report == json.loads(command("export", tmp_path / "a.myr", "-o", tmp_path / "b.glb", "--triangles", "500"))
    assert (tmp_path / "a.glb").read_bytes() == (tmp_path / "b.glb").read_bytes()


def test_a_mesh_far_from_the_origin_keeps_its_detail():
    points, triangles = ball_arrays(24)
    far = np.array([4e6, 0, -7e6])
    back = myriad.Model((points + far, triangles)).to_mesh()
    np.testing.assert_allclose(np.linalg.norm(back.positions - far, axis=1), 1, atol=1e-3)


def test_clips_of_one_name_are_all_listed(tmp_path):
    (tmp_path / "a.bin").write_bytes(np.array([0, 1, 2, *np.eye(3).flat], np.float32).tobytes())
    floats = {"bufferView": 0, "componentType": 5126}
    times = [{**floats, "type": "SCALAR", "count": 1, "byteOffset": 4 * second} for second in (1, 2)]
    points = [{**floats, "type": "VEC3", "count": count, "byteOffset": 12} for count in (1, 3)]
    channels = [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]
    model = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "a.bin", "byteLength": 48}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "accessors": times + points,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 3}}]}],
        "nodes": [{"mesh": 0}],
        "animations": [{"name": "Take", "samplers": [{"input": i, "output": 2}], "channels": channels} for i in (0, 1)],
    }
    (tmp_path / "a.gltf").write_text(json.dumps(model))
    assert myriad.Model(tmp_path / "a.gltf").clips == {"Take": 1, "1": 2}


def test_what_an_import_skips_is_a_warning(model_file):
    model_file.write_text("mtllib gone.mtl\n" + model_file.read_text())
    with pytest.warns(myriad.ModelWarning, match="gone.mtl"):
        myriad.info(model_file)


@pytest.mark.parametrize("kind", [KeyboardInterrupt, ZeroDivisionError])
def test_a_build_that_is_stopped_leaves_the_old_file(model_file, tmp_path, kind):
    (tmp_path / "a.myr").write_text("old")
    stop = (lambda _: os.kill(os.getpid(), signal.SIGINT)) if kind is KeyboardInterrupt else lambda _: 1 / 0
    with pytest.raises(kind):
        myriad.build(model_file, tmp_path / "a.myr", progress=stop)
    assert {file.name: file.stat().st_size for file in tmp_path.iterdir() if file != model_file} == {"a.myr": 3}
