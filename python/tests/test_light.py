"""Lights, environments and variants against closed formulas."""

import base64
import json
import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest

import myriad
from conftest import SQUARE, pixel_rays, placed

SIZE = (40, 40)
BLACK = (0, 0, 0)
DARK = myriad.Lighting(sun_color=BLACK, zenith_color=BLACK, horizon_color=BLACK, ground_color=BLACK)
FRONT = myriad.Cameras.look_at((0, 0, 4), (0, 0, 0), SIZE, fov=0.45, world=[1, 2])
ORIGINS, RAYS = pixel_rays(FRONT[0])
POINTS = (ORIGINS + 4 * RAYS)[0]
"""Where each pixel sees the plane z = 0."""


@pytest.fixture(scope="module")
def card(tmp_path_factory: pytest.TempPathFactory, own_cache: None) -> myriad.Model:
    """The square, with no specular, so that it follows Lambert's law: white, or red as a variant. It has a lamp."""
    corners = SQUARE[0][SQUARE[1]].astype("<f4").tobytes()
    matt = {"KHR_materials_specular": {"specularFactor": 0}}
    swap = {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
    gltf = {
        "asset": {"version": "2.0"},
        "extensions": {
            "KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 3}]},
            "KHR_materials_variants": {"variants": [{"name": "red"}]},
        },
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"translation": [0.5, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "extensions": swap}]}],
        "materials": [
            {
                "pbrMetallicRoughness": {"baseColorFactor": [1, rest, rest, 1], "metallicFactor": 0},
                "doubleSided": True,
                "extensions": matt,
            }
            for rest in (1, 0)
        ],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
        "buffers": [
            {
                "byteLength": len(corners),
                "uri": f"data:application/gltf-buffer;base64,{base64.b64encode(corners).decode()}",
            }
        ],
    }
    path = tmp_path_factory.mktemp("card") / "card.gltf"
    path.write_text(json.dumps(gltf))
    return myriad.Model(path)


@pytest.fixture
def lamps(scene: myriad.Scene) -> Iterator[list[myriad.Objects]]:
    """The scene is reused, so these are removed from it afterwards."""
    added: list[myriad.Objects] = []
    yield added
    for one in added:
        scene.remove(one)


def seen(
    scene: myriad.Scene, lighting: myriad.Lighting = DARK, cameras: myriad.Cameras = FRONT, **more: bool
) -> np.ndarray:
    return np.asarray(scene.render(cameras, "linear_color", lighting=lighting, **more)["linear_color"])[..., :3]


def lambert(position: tuple[float, float, float], candela: float) -> np.ndarray:
    return candela / np.pi * position[2] / np.linalg.norm(POINTS - position, axis=-1) ** 3


def assert_near(actual: np.ndarray, expected: np.ndarray | float) -> None:
    np.testing.assert_allclose(actual, np.broadcast_to(expected, actual.shape), rtol=0.01, atol=0.002)


def test_an_environment_turns_and_scales_and_is_the_background(scene, card, tmp_path):
    texels = np.zeros((32, 64, 3))
    texels[:, 32:] = (1, 0.5, 0.25)  # all that lies toward +Z
    rgbe = np.where(texels[..., :1] > 0, [128, 64, 32, 129], 0).astype(np.uint8)
    (tmp_path / "half.hdr").write_bytes(b"#?RADIANCE\n\n-Y 32 +X 64\n" + rgbe.tobytes())
    half = myriad.Environment(tmp_path / "half.hdr")
    np.testing.assert_array_equal(half.texels, texels)
    assert repr(pickle.loads(pickle.dumps(half))) == repr(myriad.Environment(texels)) == repr(half)
    assert repr(myriad.Environment(2 * texels)) != repr(half)

    scene.add(card, world=1, lights=False)
    for turn, lit, behind in ((0, 1, 0), (np.pi, 0, 1)):
        pictures = seen(scene, myriad.Lighting(environment=half, environment_rotation=turn, environment_intensity=2))
        np.testing.assert_allclose(pictures[0, 20, 20], lit * np.array([2, 1, 0.5]), atol=0.06)
        assert_near(pictures[1], behind * np.array([2, 1, 0.5]))
    # A quarter turn anticlockwise takes +Z to +X, which is to the right.
    sky = seen(scene, myriad.Lighting(environment=half, environment_rotation=np.pi / 2))[1, 20, :, 0]
    assert_near(sky[[0, -1]], np.array([0, 1]))


def test_each_kind_of_light_follows_its_formula_in_its_world(scene, card, lamps):
    scene.add(card, lights=False)
    bulb = scene.add(myriad.Light("point", intensity=5, color=(1, 0, 0), position=(0, 0, 1)), world=1)
    cone = myriad.Light("spot", intensity=9, color=(0, 1, 0), inner_cone_angle=0.2, outer_cone_angle=0.4, range=5)
    lamps += [scene.add(cone, placed(0, 0, 2), world=2)]
    lamps += [scene.add(myriad.Light("directional", intensity=2, color=(0, 0, 1), direction=(3, 0, -4)))]
    distance = np.linalg.norm(POINTS - (0, 0, 2), axis=-1)
    fade = np.clip((2 / distance - np.cos(0.4)) / (np.cos(0.2) - np.cos(0.4)), 0, 1) ** 2 * (1 - (distance / 5) ** 4)

    pictures = seen(scene)
    assert_near(pictures[0, ..., 0], lambert((0, 0, 1), 5))
    assert_near(pictures[1, ..., 1], lambert((0, 0, 2), 9) * fade)
    assert_near(pictures[..., 2], 2 * 0.8 / np.pi)
    assert not pictures[1, ..., 0].any() and not pictures[0, ..., 1].any()

    scene.move(bulb, placed(0.3, -0.2, 0.5))
    scene.set_world(bulb, 2)
    scene.set_visible(lamps[0], False)
    pictures = seen(scene)
    assert_near(pictures[1, ..., 0], lambert((0.3, -0.2, 1.5), 5))
    assert not pictures[0, ..., 0].any() and not pictures[..., 1].any()
    scene.remove(bulb)
    assert not seen(scene)[..., 0].any()


def test_a_models_lights_and_variants_go_with_each_object(scene, card):
    both = scene.add(card, world=[1, 2], light_scale=1)
    scene.move(both[1], placed(0, 0, 0, 2))
    scene.set_variant(both[1], "red")
    pictures = seen(scene)
    assert card.variants == ["red"]
    assert_near(pictures[0], lambert((0.5, 0, 1), 3)[..., None])
    assert_near(pictures[1], lambert((1, 0, 2), 3)[..., None] * (1, 0, 0))
    scene.set_variant(both, None)
    assert_near(seen(scene)[1], lambert((1, 0, 2), 3)[..., None])
    scene.add(card, placed(0, 0, -1, 2), lights=False)
    scene.set_visible(both, False)
    assert not seen(scene).any()


def test_a_shadow_softens_and_a_corner_is_occluded(scene, card, lamps):
    scene.add(card, placed(0, 0, 0, 4), lights=False)
    # A wall stands on the line x = 0.5, up to z = 1. The lamp throws its top edge onto x = 0.
    scene.add(card, [[0, 0, -1, 0.5], [0, 4, 0, 0], [0.5, 0, 0, 0.5], [0, 0, 0, 1]], lights=False)
    spot = myriad.Light(
        "spot", intensity=30, position=(1.5, 0, 3), direction=(-1, 0, -2), inner_cone_angle=0.6, radius=0.3
    )
    lamps += [scene.add(spot)]
    x = POINTS[20, :, 0]
    share = seen(scene, soft_shadows=True, ambient_occlusion=True)[0, 20, :, 0] / lambert((1.5, 0, 3), 30)[20]
    assert_near(share[x < -0.3], 1)
    assert_near(share[(x > 0.3) & (x < 0.45)], 0)
    assert 0.1 < share[19] < 0.9 and 0.1 < share[20] < 0.9

    scene.set_visible(lamps[0], False)
    even = myriad.Lighting(environment=myriad.Environment(np.ones((1, 1, 3))), occlusion_radius=0.2)
    corner = myriad.Cameras.look_at((-2.3, 0, 2.8), (0.5, 0, 0), SIZE, fov=0.3, world=[1, 2])
    row = seen(scene, even, corner, soft_shadows=True, ambient_occlusion=True)[0, 20, :, 0]
    # At its very foot, a wall hides half of the sky.
    assert row[:10].min() > 0.97 and 0.5 <= row[19] < 0.9


def test_wrong_arguments_are_named(scene, card, lamps, tmp_path: Path):
    thing = scene.add(card, lights=False)
    lamps += [scene.add(myriad.Light("spot", intensity=1))]
    (tmp_path / "cut.hdr").write_bytes(b"#?RADIANCE\n\n-Y 2 +X 2\n")
    for error, words, attempt in (
        (myriad.Error, "cut.hdr: it is cut short", lambda: myriad.Environment(tmp_path / "cut.hdr")),
        (ValueError, "source", lambda: myriad.Environment(np.ones((4, 3)))),
        (TypeError, "environment", lambda: myriad.Lighting(environment="sky.hdr")),
        (ValueError, "kind", lambda: myriad.Light("area", intensity=1)),
        (ValueError, "intensity", lambda: myriad.Light("point", intensity=np.nan)),
        (ValueError, "inner_cone_angle", lambda: myriad.Light("spot", intensity=1, inner_cone_angle=1)),
        (ValueError, r"transforms.0.: .* no direction", lambda: scene.move(lamps[0], placed(0, 0, 0, 0))),
        (ValueError, "it is a light", lambda: scene.paint(lamps[0], None)),
        (ValueError, r"variant: .* among ..red", lambda: scene.set_variant(thing, 1)),
    ):
        with pytest.raises(error, match=words):
            attempt()
    assert scene.stats["objects"] == 2
