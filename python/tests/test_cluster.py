"""Real worker processes, on loopback, of which one is killed midway."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import distributed
import numpy as np
import pytest
from PIL import Image

import myriad
import myriad.cluster
from conftest import SQUARE, ball_arrays

OUTPUTS = ("color", "depth")


@pytest.fixture(scope="module")
def client(own_cache):
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster) as one,
    ):
        yield one


def contents(folder: Path) -> dict[Path, bytes]:
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_dataset_is_the_same_if_a_worker_dies(client, tmp_path):
    # Its many tiles are seen aslant, and each worker comes by them in another order.
    texels = np.random.default_rng(3).integers(0, 256, (48, 48, 3)).repeat(16, 0).repeat(16, 1)
    myriad.build(myriad.Mesh(*SQUARE, uvs=SQUARE[0][:, :2] / 2 + 0.5, texture=texels), tmp_path / "poster.myr")
    turn = 2.4 * np.arange(48)
    spots = np.stack([np.sin(turn), np.cos(turn), 0 * turn], -1)
    cameras = myriad.Cameras.look_at(0.9 * spots + [0, 0, 0.15], 0.5 * spots, (48, 32), up=(0, 0, 1))

    def render(folder: str, **more) -> int:
        settings = {"client": client, "views_per_task": 2, "scene_options": {"budget_mib": 16}, **more}
        return myriad.cluster.render_dataset(tmp_path / "poster.myr", cameras, tmp_path / folder, OUTPUTS, **settings)

    assert render("calm") == 96
    workers = set(client.run(os.getpid).values())
    victims = [min(workers)]
    assert (
        render("rough", progress=lambda done: done > 0.2 and victims and os.kill(victims.pop(), signal.SIGKILL)) == 96
    )
    client.wait_for_workers(2)
    assert set(client.run(os.getpid).values()) != workers
    whole = contents(tmp_path / "calm")
    assert contents(tmp_path / "rough") == whole and len(whole) == 98

    with myriad.Scene(budget_mib=16) as scene:
        scene.add(tmp_path / "poster.myr")
        alone = scene.render(cameras[37], OUTPUTS)
    assert alone["color"][0, ..., :3].std() > 20
    np.testing.assert_array_equal(Image.open(tmp_path / "calm/color/000037.png"), alone["color"][0])
    np.testing.assert_array_equal(np.load(tmp_path / "calm/depth/000037.npy"), alone["depth"][0])

    (tmp_path / "rough/depth/000005.npy").unlink()
    neighbour = (tmp_path / "rough/color/000005.png").stat().st_ino
    assert [render("rough"), render("rough")] == [1, 0]
    assert contents(tmp_path / "rough") == whole and (tmp_path / "rough/color/000005.png").stat().st_ino == neighbour
    with pytest.raises(ValueError, match="differs in its options"):
        render("rough", samples=4)

    # The command line reads the cameras that were written, and draws the same.
    drawing = ["--poses", "calm/transforms.json", "--samples", "1", "--no-shadows", "--budget", "16", "-o", "cli.png"]
    subprocess.run([sys.executable, "-Bm", "myriad", "render", "poster.myr", *drawing], cwd=tmp_path, check=True)
    np.testing.assert_allclose(Image.open(tmp_path / "cli_0037.png"), alone["color"][0, ..., :3], atol=1)


def test_a_function_that_would_fill_another_scene_is_refused(client, tmp_path):
    model = tmp_path / "model.myr"
    myriad.build(SQUARE, model)
    camera = myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), (8, 8))

    def render(scale: float) -> int:
        def fill(scene: myriad.Scene) -> None:
            scene.add(model, scale * np.eye(3, 4))

        settings = {"client": client, "scene_options": {"budget_mib": 16}}
        return myriad.cluster.render_dataset(fill, camera, tmp_path / "views", OUTPUTS, **settings)

    assert [render(1), render(1)] == [2, 0]
    with pytest.raises(ValueError, match="differs in its scene"):
        render(2)
    myriad.build(ball_arrays(4), model)
    with pytest.raises(ValueError, match="differs in its scene"):
        render(1)


def test_a_folder_of_somebody_elses_files_is_left_alone(tmp_path):
    for name in ("dataset.json", "transforms.json"):
        (tmp_path / name).write_text('{"labels": []}')
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="not empty"):
        myriad.cluster.render_dataset("demo:box", myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), (8, 8)), tmp_path)
    assert contents(tmp_path) == before


def test_one_bad_model_fails_alone_and_the_rest_are_built_once(client, tmp_path):
    points, triangles = ball_arrays(12)
    text = "\n".join([f"v {x} {y} {z}" for x, y, z in points] + [f"f {a} {b} {c}" for a, b, c in triangles + 1])
    models = [tmp_path / name for name in ("a/ball.obj", "b/ball.obj", "b/torn.glb", "b/gone.ply")]
    for model in models[:3]:
        model.parent.mkdir(exist_ok=True)
        model.write_text(text)

    def build() -> myriad.cluster.Library:
        with pytest.warns(myriad.ModelWarning, match="torn.glb|gone.ply"):
            return myriad.cluster.build_library(models, tmp_path / "library", client=client)

    first = build()
    assert first.built == {models[0]: tmp_path / "library/a/ball.myr", models[1]: tmp_path / "library/b/ball.myr"}
    assert set(first.failed) == set(models[2:]) and all(model.name in why for model, why in first.failed.items())
    myriad.build(models[0], tmp_path / "alone.myr")
    assert first.built[models[0]].read_bytes() == (tmp_path / "alone.myr").read_bytes()
    models[1].write_text(text + "\n")
    second = build()
    assert (list(second.kept), list(second.built)) == ([models[0]], [models[1]])
