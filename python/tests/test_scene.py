"""Pictures and rays against closed formulas, and all that a caller can get wrong."""

import gc
import io
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import myriad
from conftest import SQUARE, VALIDATES, ball_arrays, pixel_rays, placed, shared

SIZE = (56, 40)
SURFACES = ("color", "depth", "position", "normal", "id", "material")
FRONT = myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), SIZE)


def orbit(count: int) -> myriad.Cameras:
    """Each has its own two focal lengths and principal point."""
    i = np.arange(count)
    eyes = np.stack([np.sin(2.4 * i), 0.4 * np.cos(1.3 * i), np.cos(2.4 * i)], -1) * 3
    lenses = [[[40 + 3 * (k % 5), 0, 20 + k % 13], [0, 31 + 2 * (k % 7), 24.5 - k % 9], [0, 0, 1]] for k in i]
    return myriad.Cameras(myriad.Cameras.look_at(eyes, (0, 0, 0), SIZE, up=(0.3, 1, 0)).world_from_camera, lenses, SIZE)


def trace_ball(origins: np.ndarray, rays: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How many of its lengths each ray goes to the unit ball; whether it surely hits, and whether it surely misses."""
    nearest = -(origins * rays).sum(-1) / (rays * rays).sum(-1)
    gap = np.linalg.norm(origins + nearest[..., None] * rays, axis=-1)
    return nearest - np.sqrt(np.maximum(1 - gap**2, 0)) / np.linalg.norm(rays, axis=-1), gap < 0.95, gap > 1.005


def test_every_surface_output_follows_opencvs_model(scene, ball):
    scene.add(ball, id=77)
    cameras = orbit(7)
    out = {name: np.asarray(array) for name, array in scene.render(cameras, SURFACES, pixel_error=0).items()}
    origins, rays = pixel_rays(cameras)
    depth, hits, misses = trace_ball(origins, rays)
    points = origins + depth[..., None] * rays

    assert min(hits.mean(), misses.mean()) > 0.1
    assert [(array.shape[:3], array.dtype.name) for array in out.values()] == [
        ((7, 40, 56), kind) for kind in ("uint8", "float32", "float32", "float32", "int32", "int32")
    ]
    np.testing.assert_allclose(out["depth"][hits], depth[hits], atol=0.005)
    np.testing.assert_allclose(out["position"][hits], points[hits], atol=0.005)
    np.testing.assert_allclose(out["normal"][hits], points[hits], atol=0.03)
    assert (out["id"][hits] == 77).all() and (out["material"][hits] == 0).all()
    assert not any(out[name][misses].any() for name in ("depth", "position", "normal", "id"))
    assert (out["material"][misses] == -1).all() and (out["color"][..., 3] == 255).all()


def test_opengl_differs_only_in_its_axes(scene, ball):
    scene.add(ball, placed(0.5, 0.3, 0))
    cv = orbit(3)
    gl = myriad.Cameras(cv.world_from_camera * [1, -1, -1, 1], cv.intrinsics, SIZE, convention="opengl")
    np.testing.assert_array_equal(scene.render(gl, SURFACES)["depth"], scene.render(cv, SURFACES)["depth"])


def test_objects_of_many_worlds_change_in_one_call(scene, square):
    worlds = np.arange(1, 7)
    scene.add(square, placed(0, 0, -5, 9), id=9)
    own = scene.add(square, id=100 + worlds, world=worlds)
    cameras = myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), SIZE, world=worlds)

    def middles() -> tuple[list[float], list[int]]:
        out = scene.render(cameras, SURFACES)
        return out["depth"][:, 20, 28].astype(float).round(3).tolist(), out["id"][:, 20, 28].tolist()

    scene.move(own, [placed(0, 0, -z / 2) for z in range(6)])
    assert middles() == ([4, 4.5, 5, 5.5, 6, 6.5], [101, 102, 103, 104, 105, 106])
    scene.set_visible(own, worlds != 2)
    scene.set_world(own[2], 1)
    scene.set_id([own[3], own[4]], [7, 8])
    scene.remove(own[5])
    assert middles() == ([4, 9, 9, 5.5, 6, 9], [101, 9, 9, 7, 8, 9])
    assert own[3:5].ids.tolist() == [7, 8]


def test_motion_is_the_change_of_a_points_projection(scene, ball):
    moving = scene.add(ball)
    before, now = orbit(4), orbit(4)
    now = myriad.Cameras(placed(0.1, -0.2, 0) @ now.world_from_camera, now.intrinsics, SIZE)
    then = scene.snapshot(before)
    shift = np.array([0.2, 0.1, -0.1])
    scene.move(moving, placed(*shift))

    for since, was_shifted in ((then, 0), (then, 0), (before, 1)):
        out = scene.render(now, (*SURFACES, "motion"), since=since, pixel_error=0)
        seen = out["id"].numpy() > 0
        past = out["position"].numpy() - (1 - was_shifted) * shift - before.world_from_camera[:, None, None, :3, 3]
        pixel = np.einsum("nij,nkj,nhwk->nhwi", before.intrinsics, before.world_from_camera[:, :3, :3], past)
        wanted = np.stack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1])), -1) - pixel[..., :2] / pixel[..., 2:]
        assert np.abs(wanted[seen]).mean() > 1
        np.testing.assert_allclose(out["motion"].numpy()[seen], wanted[seen], atol=0.01)
        assert not out["motion"].numpy()[~seen].any()
    assert np.allclose(scene.bounds.mean(axis=0), shift, atol=1e-3)


def test_rays_meet_full_detail_in_their_own_world(scene, ball):
    scene.add(ball, id=5, world=1)
    rays = np.random.default_rng(1).normal(size=(20, 30, 3)) * 0.3 - [0, 0, 1]
    origin = np.array([0.0, 0.0, 3.0])
    distance, hits, misses = trace_ball(origin, rays / np.linalg.norm(rays, axis=-1, keepdims=True))
    found = scene.cast_rays(origin, rays, world=1)

    assert min(hits.mean(), misses.mean()) > 0.1
    np.testing.assert_allclose(found.distance[hits], distance[hits], atol=0.005)
    np.testing.assert_allclose(found.normal[hits], found.position[hits], atol=0.06)
    assert (found.id[hits] == 5).all() and (found.material[hits] == 0).all()
    assert (
        np.isinf(found.distance[misses]).all() and not found.id[misses].any() and (found.material[misses] == -1).all()
    )
    assert scene.cast_rays(origin, (0, 0, -1), world=[1, 2, 1], ignore=[0, 0, 5]).id.tolist() == [5, 0, 0]
    assert [int(scene.cast_rays(origin, (0, 0, -9), world=1, max_distance=most).id) for most in (1.9, 2.1)] == [0, 5]
    assert scene.cast_rays(origin, (0, 0, -1), world=1, max_distance=sys.float_info.max).id == 5


def test_operators_and_indices_act_as_numpys_do(scene, square):
    scene.add(square, id=7)
    out = scene.render(orbit(3), SURFACES)
    ids, depth = out["id"].numpy(), out["depth"].numpy()
    np.testing.assert_array_equal(out["id"] == 7, ids == 7, strict=True)
    np.testing.assert_array_equal(1000 * out["depth"], 1000 * depth, strict=True)
    np.testing.assert_array_equal(out["depth"][np.int64(-1), 20], depth[2, 20])
    assert np.max(out["id"]) == 7 and len(list(out["id"])) == 3
    with pytest.raises(TypeError, match="in place"):
        np.negative(depth, out=out["depth"])


@pytest.mark.parametrize("holder", ["texture", "colors"])
def test_a_meshs_alpha_cuts_holes(scene, holder):
    left_is_clear = {
        "texture": np.dstack([np.ones((8, 8, 3)), np.tile(np.arange(8) >= 4, (8, 1))]),
        "colors": np.column_stack([np.ones((4, 3)), SQUARE[0][:, 0] > 0]),
    }
    scene.add(myriad.Mesh(*SQUARE, uvs=SQUARE[0][:, :2] / 2 + 0.5, **{holder: left_is_clear[holder]}))
    assert scene.render(FRONT, SURFACES)["depth"][0, 20, [23, 32]].tolist() == pytest.approx([0, 4], abs=0.01)


def test_a_file_is_shared_until_one_that_it_reads_changes(scene, tmp_path):
    (tmp_path / "a.obj").write_text("mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    for world, color in ((1, "1 0 0"), (2, "0 0 1.0")):
        (tmp_path / "a.mtl").write_text(f"newmtl a\nKd {color}\n")
        myriad.info(tmp_path / "a.obj")  # so that what follows comes from the cache
        scene.add(tmp_path / "a.obj", world=world)
    scene.add(tmp_path / "a.obj", world=3)
    cameras = myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), SIZE, world=[1, 2, 3])
    assert scene.render(cameras, SURFACES)["color"][:, 20, 28, :3].argmax(-1).tolist() == [0, 2, 2]
    assert len(set(scene._models.values())) == 2


def test_a_result_keeps_its_values_whatever_happens_next(ball, reused_scene):
    with myriad.Scene(budget_mib=8, validate=VALIDATES) as scene:
        thing = scene.add(ball)
        first = scene.render(FRONT, "depth")["depth"]
        wanted = np.array(first)
        shared_view = np.from_dlpack(first, device="cpu")
        for z in range(1, 4):
            scene.move(thing, placed(0, 0, -z))
            assert scene.render(FRONT, "depth")["depth"][0, 20, 28] == pytest.approx(3 + z, abs=0.1)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(first)), wanted)
    del first
    gc.collect()
    np.testing.assert_array_equal(shared_view, wanted)
    for use in (lambda: scene.render(FRONT), lambda: scene.add(ball), lambda: thing.ids, lambda: scene.bounds):
        with pytest.raises(ValueError, match="closed"):
            use()
    with pytest.raises(ValueError, match="another scene"):
        reused_scene.remove(thing)


def test_a_batch_that_the_budget_cannot_hold_gives_the_same_arrays(scene, tmp_path):
    myriad.build(ball_arrays(), tmp_path / "ball.myr")
    cameras = myriad.Cameras(orbit(32).world_from_camera, orbit(32).intrinsics, SIZE, world=np.arange(1, 33))
    with myriad.Scene(budget_mib=1, validate=VALIDATES) as small:
        for one in (scene, small):
            for world in range(1, 33):
                # Each Model is loaded apart from the others, and so takes its own pages.
                one.add(myriad.Model(tmp_path / "ball.myr"), world=world)
        roomy, tight = (one.render(cameras, "depth", pixel_error=0) for one in (scene, small))
        assert small.stats["pages_evicted"] > 0 and tight.frames > roomy.frames
        np.testing.assert_array_equal(tight["depth"], roomy["depth"])


def test_once_its_detail_has_arrived_a_batch_takes_one_frame(scene, ball):
    thing = scene.add(ball)
    scene.render(orbit(5), "depth", pixel_error=0)
    scene.move(thing, placed(0, 0.1, 0))
    assert scene.render(orbit(5), "depth").frames == 1


def test_alpha_is_coverage_and_a_background_is_exact(scene, square):
    # Its right edge halves a column of pixels, and its other edges lie outside the view.
    focal = FRONT.intrinsics[0, 0, 0]
    scene.add(square, placed(-9 + 0.5 * 4 / focal, 0, 0, 9))
    clear = scene.render(FRONT, ("color", "linear_color"), samples=4, background="transparent")
    color, light = clear["color"][0, 20], clear["linear_color"][0, 20]
    assert light[27:30, 3].tolist() == [1, 0.5, 0] and color[27:30, 3].tolist() in ([255, 128, 0], [255, 127, 0])
    np.testing.assert_allclose(light[28], light[27] / 2, rtol=0.01)
    np.testing.assert_allclose(color[28, :3], color[27, :3], atol=1)
    dazzling = myriad.Lighting(exposure=3)
    flat = scene.render(FRONT, ("color", "linear_color"), samples=4, background=(1, 0.2, 0), lighting=dazzling)
    assert flat["color"][0, 20, 40].tolist() == [255, 51, 0, 255]


def test_clips_and_joints_pose_as_an_export_does(scene, tmp_path):
    fox = myriad.Model(shared("skinned/Fox.glb"))
    foxes = scene.add(fox, world=[1, 2, 3])
    scene.play(foxes[:2], ["Run", "Walk"], [0.4, 0.2])
    scene.pose(foxes[2], placed(0, 9, 0) @ fox.rest_pose)
    myriad.export(shared("skinned/Fox.glb"), tmp_path / "run.ply", clip="Run", time=0.4)
    scene.add(tmp_path / "run.ply", world=4)
    scene.add(fox, placed(0, 9, 0), world=5)

    cameras = myriad.Cameras.look_at((150, 40, 0), (0, 40, 0), SIZE, world=[1, 2, 3, 4, 5])
    run, walk, lifted, exported, moved = scene.render(cameras, "depth", pixel_error=0)["depth"].numpy()
    assert (run > 0).mean() > 0.05 and (np.abs(run - walk) > 1).mean() > 0.02
    assert (np.abs(run - exported) > 0.1).mean() < 0.002 and (np.abs(lifted - moved) > 0.1).mean() < 0.002
    with pytest.raises(ValueError, match=r"clip: .*Fox.glb has no 'Fly' among \['Survey'"):
        scene.play(foxes, "Fly")
    with pytest.raises(ValueError, match=f"joints: .*has {len(fox.joints)} joints"):
        scene.pose(foxes, fox.rest_pose[1:])


def test_each_object_wears_the_livery_chosen_for_it(scene, square, tmp_path):
    (tmp_path / "blue.json").write_text(json.dumps({"zones": [{"color": "#0000ff"}]}))
    panels = scene.add(square, world=[1, 2, 3])
    scene.paint(panels, [{"zones": [{"color": "#ff0000"}]}, None, tmp_path / "blue.json"], [2, 0, 1])
    cameras = myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), SIZE, world=[1, 2, 3])
    blue, red, bare = scene.render(cameras)["color"][:, 20, 28, :3].astype(int)
    assert blue[2] > 2 * blue[0] and red[0] > 2 * red[2] and np.ptp(bare) < 30
    with pytest.raises(myriad.Error, match=r"liveries\[0\].*colour"):
        scene.paint(panels, {"zones": [{"colour": "#ff0000"}]})


def test_files_and_notebooks_get_the_pictures(scene, ball, tmp_path):
    scene.add(ball, id=300)
    out = scene.render(scene.frame(SIZE, count=3), SURFACES)
    depth = out["depth"].numpy()
    assert depth.any(axis=(1, 2)).all() and not depth[:, [0, -1]].any() and not depth[:, :, [0, -1]].any()
    for name, file in (("color", "a.png"), ("id", "b.png")):
        out[name].save(tmp_path / file, view=1)
        np.testing.assert_array_equal(Image.open(tmp_path / file), out[name][1])
    longest = "c" * 251 + ".npy"
    out["normal"].save(tmp_path / longest)
    np.testing.assert_array_equal(np.load(tmp_path / longest), out["normal"])
    np.testing.assert_array_equal(np.asarray(Image.open(io.BytesIO(out._repr_png_())))[40:, :56], out["color"][2])
    assert {Image.open(io.BytesIO(array._repr_png_())).size for array in out.values()} == {(112, 80)}
    with pytest.raises(ValueError, match=r"d\.png.*depth"):
        out["depth"].save(tmp_path / "d.png")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.png", "b.png", longest]


LENS = FRONT.intrinsics[0]
MISTAKES = [
    (
        ValueError,
        r"world_from_camera\[1\]: it is not finite",
        lambda *_: myriad.Cameras([np.eye(4), placed(np.nan, 0, 0)], LENS, SIZE),
    ),
    (ValueError, r"world_from_camera\[0\]: it scales", lambda *_: myriad.Cameras(placed(0, 0, 0, 2), LENS, SIZE)),
    (ValueError, "world_from_camera.*mirrors", lambda *_: myriad.Cameras(np.diag([1, 1, -1, 1]), LENS, SIZE)),
    (ValueError, "world_from_camera.*transposed", lambda *_: myriad.Cameras(placed(1, 0, 0).T, LENS, SIZE)),
    (ValueError, r"world_from_camera.*\(3, 3\)", lambda *_: myriad.Cameras(np.eye(3), LENS, SIZE)),
    (ValueError, "world_from_camera.*one or more", lambda *_: myriad.Cameras(np.zeros((0, 4, 4)), LENS, SIZE)),
    (TypeError, "world_from_camera.*str", lambda *_: myriad.Cameras("front", LENS, SIZE)),
    (ValueError, "intrinsics.*transposed", lambda *_: myriad.Cameras(np.eye(4), LENS.T, SIZE)),
    (ValueError, "intrinsics.*positive", lambda *_: myriad.Cameras(np.eye(4), LENS * [-1, 1, 1], SIZE)),
    (ValueError, r"intrinsics has \(3,\)", lambda *_: myriad.Cameras([np.eye(4)] * 2, [LENS] * 3, SIZE)),
    (ValueError, "size: expected 1 to", lambda *_: myriad.Cameras(np.eye(4), LENS, (0, 4))),
    (ValueError, "fov: expected radians", lambda *_: myriad.Cameras.look_at((0, 0, 1), (0, 0, 0), SIZE, fov=60)),
    (ValueError, "triangles: expected 0 to 3, not 4", lambda scene, _: scene.add((SQUARE[0], [[0, 1, 4]]))),
    (
        ValueError,
        r"positions\[2\]: it is not finite",
        lambda scene, _: scene.add((SQUARE[0] * [[1], [1], [np.nan], [1]], SQUARE[1])),
    ),
    (ValueError, "the mesh", lambda scene, _: scene.add((SQUARE[0], [[0, 0, 1]]))),
    (TypeError, "source.*int", lambda scene, _: scene.add(3)),
    (FileNotFoundError, "nothing.glb", lambda scene, _: scene.add("nothing.glb")),
    (myriad.Error, "test_scene.py", lambda scene, _: scene.add(__file__)),
    (FileNotFoundError, "nothing.json", lambda scene, two: scene.paint(two, "nothing.json")),
    (ValueError, "source.*empty", lambda scene, _: scene.add("")),
    (TypeError, "one object", lambda _, two: list(two[0])),
    (ValueError, "id: expected 1 to", lambda scene, _: scene.add(SQUARE, id=0)),
    (
        ValueError,
        r"transforms\[1\]: it is not finite",
        lambda scene, two: scene.move(two, [placed(5, 0, 0), placed(np.inf, 0, 0)]),
    ),
    (ValueError, r"transforms.*\(2, 4, 4\)", lambda scene, two: scene.move(two, [np.eye(4)] * 3)),
    (TypeError, "objects.*int", lambda scene, _: scene.move(1, np.eye(4))),
    (TypeError, "world.*whole", lambda scene, two: scene.set_world(two, 1.5)),
    (ValueError, "clip.*0 clips", lambda scene, two: scene.play(two, 0)),
    (TypeError, "cameras.*Cameras", lambda scene, _: scene.render(np.eye(4))),
    (ValueError, "outputs.*'colour'", lambda scene, _: scene.render(FRONT, ["colour"])),
    (ValueError, "samples", lambda scene, _: scene.render(FRONT, samples=2)),
    (ValueError, "since", lambda scene, _: scene.render(FRONT, "motion")),
    (ValueError, "since.*as many", lambda scene, _: scene.render(FRONT, "motion", since=orbit(2))),
    (ValueError, "background", lambda scene, _: scene.render(FRONT, background=(255, 0, 0))),
    (
        ValueError,
        r"directions\[1\]: it has no length",
        lambda scene, _: scene.cast_rays((0, 0, 0), [[1, 0, 0], [0, 0, 0]]),
    ),
    (ValueError, "device.*abacus", lambda *_: myriad.Scene("abacus")),
    (
        myriad.Error,
        "within one of its own calls",
        lambda scene, _: scene.render(FRONT, "depth", progress=lambda _: scene.close()),
    ),
]


@pytest.mark.parametrize(("kind", "message", "mistake"), MISTAKES, ids=[message for _, message, _ in MISTAKES])
def test_a_mistake_is_named_and_changes_nothing(scene, square, kind, message, mistake):
    two = scene.add(square, world=[1, 2])
    with pytest.raises(kind, match=message):
        mistake(scene, two)
    assert scene.stats["objects"] == 2 and scene.bounds.round(3).tolist() == [[-1, -1, 0], [1, 1, 0]]


def test_a_render_lets_other_threads_run_and_answers_ctrl_c(scene, ball):
    scene.add(ball)
    many = myriad.Cameras(np.repeat(FRONT.world_from_camera, 1100, 0), LENS, (128, 128))
    shares, begun = [], threading.Event()
    threading.Thread(target=lambda: begun.wait() and os.kill(os.getpid(), signal.SIGINT), daemon=True).start()

    def note(share: float) -> None:
        shares.append(share)
        begun.set()

    with pytest.raises(KeyboardInterrupt):
        scene.render(many, "depth", progress=note)
    assert 1.0 not in shares
    assert scene.render(FRONT, "depth")["depth"][0, 20, 28] == pytest.approx(3, abs=0.1)


def test_neither_a_fork_nor_an_exit_in_mid_render_crashes():
    script = """
import os, sys, threading, myriad
from conftest import SQUARE
scene = myriad.Scene(budget_mib=8)
scene.add(SQUARE)
camera = scene.frame((8, 8))
out = scene.render(camera, "depth")

def draw():
    while True:
        try: scene.render(camera, "depth")
        except ValueError: pass

threading.Thread(target=draw, daemon=True).start()
if os.fork() == 0:
    for use in (lambda: scene.render(camera), myriad.Scene, lambda: myriad.Model(SQUARE)):
        try: use()
        except myriad.Error as error: print("forked" in str(error), flush=True)
    scene.close()
    del scene, out
    sys.exit(7)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    done = subprocess.run(
        [sys.executable, "-Bc", script], cwd=Path(__file__).parent, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stdout.split()) == (0, ["True", "True", "True", "7"]), done.stderr
