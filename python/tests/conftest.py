"""Scenes whose right pictures follow from formulas."""

import os
import signal
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest

import myriad

MODELS = Path(os.environ.get("MYRIAD_MODELS", Path(__file__).parents[3] / "shared/models"))
VALIDATES = "MYRIAD_NO_VALIDATION" not in os.environ
"""That is for a machine that has a GPU, but not the layers."""
SQUARE = (np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]), np.array([[0, 1, 2], [0, 2, 3]]))

# A shell starts a job in the background with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


def shared(name: str) -> Path:
    if not (MODELS / name).exists():
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{MODELS / name} is absent")
    return MODELS / name


def placed(x: float, y: float, z: float, scale: float = 1.0) -> np.ndarray:
    return np.array([[scale, 0, 0, x], [0, scale, 0, y], [0, 0, scale, z], [0, 0, 0, 1]], float)


def ball_arrays(rings: int = 48) -> tuple[np.ndarray, np.ndarray]:
    rise, turn = np.meshgrid(np.linspace(0, np.pi, rings + 1), np.linspace(0, 2 * np.pi, 2 * rings + 1), indexing="ij")
    points = np.stack([np.sin(rise) * np.cos(turn), np.cos(rise), np.sin(rise) * np.sin(turn)], -1).round(12)
    corner = np.arange(points.size // 3).reshape(rise.shape)[:-1, :-1].reshape(-1, 1)
    below = 2 * rings + 1
    halves = np.concatenate(
        [(corner + np.array([0, 1, below + 1]))[2 * rings :], (corner + np.array([0, below + 1, below]))[: -2 * rings]]
    )
    return points.reshape(-1, 3), halves


def pixel_rays(cameras: myriad.Cameras) -> tuple[np.ndarray, np.ndarray]:
    """OpenCV's model: each camera's place, and a ray through each pixel that is as long as a metre of depth."""
    width, height = cameras.size
    pixels = np.stack([*np.meshgrid(np.arange(width), np.arange(height)), np.ones((height, width))], -1)
    turns = cameras.world_from_camera[:, :3, :3] @ np.linalg.inv(cameras.intrinsics)
    return cameras.world_from_camera[:, None, None, :3, 3], np.einsum("nij,hwj->nhwi", turns, pixels)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["MYRIAD_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def ball(own_cache: None) -> myriad.Model:
    """Of radius 1."""
    return myriad.Model(ball_arrays())


@pytest.fixture(scope="session")
def square(own_cache: None) -> myriad.Model:
    """From -1 to 1, facing +Z."""
    return myriad.Model(SQUARE)


@pytest.fixture(scope="session")
def reused_scene(own_cache: None) -> Iterator[myriad.Scene]:
    with myriad.Scene(budget_mib=32, validate=VALIDATES) as scene:
        yield scene


@pytest.fixture
def scene(reused_scene: myriad.Scene) -> Iterator[myriad.Scene]:
    """An empty one. It is reused, since each new scene compiles its shaders again."""
    yield reused_scene
    reused_scene.remove(myriad.Objects(reused_scene._native, np.array(list(reused_scene._models), np.uint64)))
