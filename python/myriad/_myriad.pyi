"""The compiled module, from python/src/binding. It is private: the package checks what it is given."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Doubles = NDArray[np.float64]
_Floats = NDArray[np.float32]
_Words = NDArray[np.uint32]
_Handles = NDArray[np.uint64]
_Bytes = NDArray[np.uint8]
_Point = list[float]
_Progress = Callable[[float], object] | None

version: str
builder_revision: int

class Error(RuntimeError):
    """A file or a device has failed. The message names it, and the cause."""

def encode_png(pixels: _Bytes | NDArray[np.uint16], /) -> bytes: ...
def encode_exr(pixels: _Floats, /) -> bytes: ...
def devices() -> list[tuple[str, int, str, int, int | None]]: ...
def spare_drivers_at_exit() -> None: ...
def default_lighting() -> tuple[list[_Point], float]: ...
def frame_box(
    low: _Point, high: _Point, fov: float, size: tuple[int, int], all_round: bool, /
) -> tuple[_Point, float]: ...

class Device:
    def __init__(self, choice: str, cuda: int | None, validate: bool, /) -> None: ...

class Block:
    def __init__(self, device: Device, size: int, /) -> None: ...
    @property
    def pointer(self) -> int: ...
    @property
    def ordinal(self) -> int: ...
    def view(self, shape: Sequence[int], dlpack_code: int, bits: int, /) -> Any: ...
    def read(self, offset: int, to: _Bytes, /) -> None: ...

class BuildOptions:
    def __init__(
        self,
        precision: float,
        scale: float,
        up: _Point,
        foliage: bool | None,
        threads: int,
        allow_outside_files: bool,
        demo_size: float,
        demo_count: int | None,
        /,
    ) -> None: ...

class Mesh:
    def __init__(
        self,
        positions: _Floats,
        triangles: _Words,
        normals: _Floats,
        uvs: _Floats,
        colors: _Bytes,
        texels: _Bytes,
        texture_size: Sequence[int],
        origin: _Point,
        base_color: Sequence[float],
        metallic: float,
        roughness: float,
        /,
    ) -> None: ...

class Model:
    def __init__(
        self,
        source: bytes | Mesh,
        files: list[bytes],
        options: BuildOptions,
        progress: _Progress,
        warnings: list[str],
        /,
    ) -> None: ...
    def info(self) -> str: ...
    def materials(self) -> list[str]: ...
    def variants(self) -> list[str]: ...
    def clips(self) -> list[tuple[str, float]]: ...
    def rig(self) -> tuple[list[str], bytes, list[float]]: ...
    def camera(self, name: str, /) -> tuple[_Point, _Point, _Point, float, float]: ...
    def cut(self, error: float, triangles: int | None, /) -> tuple[bytes, bytes]: ...

def build(
    source: bytes | Mesh, output: bytes, options: BuildOptions, progress: _Progress, warnings: list[str], /
) -> list[bytes]: ...
def export(
    source: bytes,
    output: bytes,
    error: float,
    triangles: int | None,
    flatten: bool,
    clip: str | None,
    time: float,
    options: BuildOptions,
    progress: _Progress,
    warnings: list[str],
    /,
) -> str: ...

class Cameras:
    def __init__(
        self,
        poses: _Doubles,
        intrinsics: _Doubles,
        worlds: _Words,
        size: tuple[int, int],
        near: float,
        is_opengl: bool,
        /,
    ) -> None: ...

class Environment:
    def __init__(self, source: bytes | _Floats, /) -> None: ...
    def texels(self) -> _Floats: ...

class Light:
    def __init__(
        self,
        kind: int,
        color: Sequence[float],
        intensity: float,
        range: float,
        cone: Sequence[float],
        radius: float,
        shadow: bool,
        pose: Sequence[float],
        /,
    ) -> None: ...

class RenderOptions:
    def __init__(
        self, samples: int, shadows: bool, soft_shadows: bool, occlusion: bool, pixel_error: float, wait: bool, /
    ) -> None: ...
    def set_lighting(
        self,
        vectors: Sequence[Sequence[float]],
        exposure: float,
        background: int,
        sun_radius: float,
        occlusion_radius: float,
        /,
    ) -> None: ...
    def set_environment(self, environment: Environment, rotation: float, intensity: float, /) -> None: ...

class Snapshot: ...

class Scene:
    def __init__(self, device: Device, budget: int, texture_budget: int, max_instances: int, /) -> None: ...
    def close(self) -> None: ...
    def add(
        self, model: Model, lights: bool, scale: float | None, transforms: _Doubles, ids: _Words, worlds: _Words, /
    ) -> int: ...
    def add_light(self, light: Light, transforms: _Doubles, worlds: _Words, /) -> int: ...
    def remove(self, objects: _Handles, /) -> None: ...
    def move(self, objects: _Handles, transforms: _Doubles, /) -> None: ...
    def play(self, objects: _Handles, clips: _Words, times: _Doubles, /) -> None: ...
    def set_joints(self, objects: _Handles, joints: _Doubles, morph_weights: _Floats, /) -> None: ...
    def set_labels(self, objects: _Handles, label: int, values: _Words, /) -> None: ...
    def ids(self, objects: _Handles, /) -> list[int]: ...
    def paint(self, objects: _Handles, liveries: Sequence[tuple[bytes, str]], choices: _Words, /) -> None: ...
    def bounds(self) -> tuple[_Point, _Point]: ...
    def snapshot(self) -> Snapshot: ...
    def stats(self) -> dict[str, int]: ...
    def render(
        self,
        cameras: Cameras,
        outputs: Mapping[str, _Bytes | Block],
        on: Device | None,
        options: RenderOptions,
        earlier: Cameras | None,
        since: Snapshot | None,
        progress: _Progress,
        /,
    ) -> tuple[int, float, bool]: ...
    def cast_rays(
        self,
        origins: _Doubles,
        directions: _Doubles,
        worlds: _Words,
        ignored: _Words,
        max_distance: float,
        distances: _Floats,
        positions: _Floats,
        normals: _Floats,
        ids: _Words,
        materials: _Words,
        /,
    ) -> int: ...
