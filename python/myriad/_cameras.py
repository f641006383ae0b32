"""Batches of pinhole cameras."""

import functools
import math
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from myriad import _checks, _myriad

Convention = Literal["opencv", "opengl"]
USUAL_FOV = math.radians(60)


class Cameras:
    """One or more pinhole cameras that draw pictures of one size. It never changes, and indexing gives some of them.

    Args:
        world_from_camera: Rigid poses, of shape (N, 4, 4) or (N, 3, 4).
        intrinsics: Matrices `[[fx, 0, cx], [0, fy, cy], [0, 0, 1]]` in pixels, of shape (N, 3, 3). The centre of the
            top-left pixel is at (0, 0) in either convention.
        size: The pictures' (width, height).
        world: Each sees the objects of its world, and those of world 0.
        convention: In "opencv", a camera has +X right, +Y down and +Z forward. In "opengl" it has +Y up, and looks
            down -Z, as in Blender, MuJoCo and nerfstudio.
        near: The least depth that is drawn. There is no greatest.

    One pose, matrix or world may stand for all.
    """

    def __init__(
        self,
        world_from_camera: ArrayLike,
        intrinsics: ArrayLike,
        size: tuple[int, int],
        *,
        world: ArrayLike = 0,
        convention: Convention = "opencv",
        near: float = 0.01,
    ) -> None:
        if not isinstance(convention, str) or convention not in ("opencv", "opengl"):
            raise ValueError(f"convention: expected 'opencv' or 'opengl', not {convention!r}")
        poses = _checks.matrices(world_from_camera, "world_from_camera")
        lenses = _checks.ending_in(_checks.as_array(intrinsics, "intrinsics"), "intrinsics", (3, 3))
        worlds = _checks.whole(world, "world")
        shape = _checks.common_shape(
            world_from_camera=poses.shape[:-2], intrinsics=lenses.shape[:-2], world=worlds.shape
        ) or (1,)
        if len(shape) > 1 or shape == (0,):
            raise ValueError(f"world_from_camera: expected a row of one or more cameras, not a shape of {shape}")
        self._poses = np.broadcast_to(poses.copy(), (*shape, 4, 4))
        self._intrinsics = np.broadcast_to(lenses.astype(np.float64), (*shape, 3, 3))
        self._worlds = np.broadcast_to(worlds, shape)
        self._size = _checks.picture_size(size)
        self._convention = convention
        self._near = _checks.number(near, "near", 1e-9, 1e9)
        poses, lenses, worlds = map(np.ascontiguousarray, (self._poses, self._intrinsics, self._worlds))
        self._native = _myriad.Cameras(poses, lenses, worlds, self._size, self._near, convention == "opengl")

    @classmethod
    def look_at(
        cls,
        eye: ArrayLike,
        target: ArrayLike,
        size: tuple[int, int],
        *,
        fov: float = USUAL_FOV,
        up: ArrayLike = (0.0, 1.0, 0.0),
        world: ArrayLike = 0,
        near: float = 0.01,
    ) -> "Cameras":
        """Cameras at points of shape (N, 3) or (3,) that look at others, with a vertical field of view in radians."""
        eyes, targets, ups = (_checks.finite(*one, (3,)) for one in ((eye, "eye"), (target, "target"), (up, "up")))
        shape = _checks.common_shape(eye=eyes.shape[:-1], target=targets.shape[:-1], up=ups.shape[:-1])
        forward = targets - eyes
        right = np.cross(forward, ups)
        if not np.linalg.norm(forward, axis=-1).all():
            raise ValueError("target: it is the same point as eye")
        if not np.linalg.norm(right, axis=-1).all():
            raise ValueError("up: it lies along the line from eye to target; give another")
        poses = np.zeros((*shape, 3, 4))
        for column, axis in enumerate((right, np.cross(forward, right), forward)):
            poses[..., column] = axis / np.linalg.norm(axis, axis=-1, keepdims=True)
        poses[..., 3] = eyes

        width, height = _checks.picture_size(size)
        focal = height / 2 / math.tan(check_fov(fov) / 2)
        lens = np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])
        return cls(poses, lens, size, world=world, near=near)

    @property
    def world_from_camera(self) -> NDArray[np.float64]:
        """Of shape (N, 4, 4), in their `convention`."""
        return self._poses

    @property
    def intrinsics(self) -> NDArray[np.float64]:
        """Of shape (N, 3, 3)."""
        return self._intrinsics

    @property
    def world(self) -> NDArray[np.uint32]:
        """Of shape (N,)."""
        return self._worlds

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
        return self._size

    @property
    def convention(self) -> Convention:
        """Which way a camera's axes point."""
        return self._convention

    @property
    def near(self) -> float:
        """The least depth that is drawn."""
        return self._near

    def __len__(self) -> int:
        return len(self._poses)

    def __getitem__(self, index: int | slice | ArrayLike) -> "Cameras":
        key: Any = index
        settings: dict[str, Any] = {"convention": self._convention, "near": self._near}
        return Cameras(self._poses[key], self._intrinsics[key], self._size, world=self._worlds[key], **settings)

    def __reduce__(self) -> tuple[object, ...]:
        make = functools.partial(Cameras, world=self._worlds, convention=self._convention, near=self._near)
        return make, (self._poses, self._intrinsics, self._size)

    def __repr__(self) -> str:
        return f"<myriad.Cameras: {len(self)} of {self._size[0]}x{self._size[1]}>"


def check_fov(fov: float) -> float:
    if not 1e-4 <= _checks.number(fov, "fov") <= 3.14:
        raise ValueError(f"fov: expected radians, between 0 and pi, not {fov}")
    return float(fov)
