"""Models: opening, building and exporting them. None of this needs a GPU."""

import contextlib
import functools
import json
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from myriad import _checks, _myriad
from myriad._cameras import Cameras
from myriad._checks import FilePath, Progress

_AXES = {
    sign + "xyz"[i]: [float(f"{sign}{int(i == j)}") + 0.0 for j in range(3)] for sign in ("", "-") for i in range(3)
}


class ModelWarning(UserWarning):
    """Something in a model was skipped or changed."""


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    """How a model is read and built. These are the command line's options of the same names."""

    scale: float = 1.0
    """Metres in the model's unit: 0.001 for millimetres."""
    up: str = "y"
    """The model's axis that is turned to +Y, such as "z" or "-y"."""
    precision: float | None = None
    """The largest step of the grid that positions are rounded to. By default it follows each mesh's edges and size."""
    foliage: bool | None = None
    """Whether meshes are built as plants. By default, those that look like one are."""
    allow_outside_files: bool = False
    """Lets the model name files that are not in or below its own folder."""
    threads: int | None = None
    """By default one a core. The result does not depend on it."""
    demo_size: float = 1.0
    """Scales a demo's unique triangles."""
    demo_count: int | None = None
    """How many mechs a demo has."""

    def __post_init__(self) -> None:
        self._native()

    def _native(self) -> _myriad.BuildOptions:
        if _checks.instance(self.up, "up", str).lower() not in _AXES:
            raise ValueError(f"up: expected one of {list(_AXES)}, not {self.up!r}")
        return _myriad.BuildOptions(
            0.0 if self.precision is None else _checks.number(self.precision, "precision", 1e-30, 1e30),
            _checks.number(self.scale, "scale", 1e-12, 1e12),
            _AXES[self.up.lower()],
            None if self.foliage is None else _checks.flag(self.foliage, "foliage"),
            0 if self.threads is None else _checks.count(self.threads, "threads", 1, 65536),
            _checks.flag(self.allow_outside_files, "allow_outside_files"),
            _checks.number(self.demo_size, "demo_size", 0.01, 100),
            None if self.demo_count is None else _checks.count(self.demo_count, "demo_count", 1, 20000),
        )


USUAL_BUILD = BuildOptions()


class Mesh:
    """Triangles in arrays, with one material that shows on both sides.

    Args:
        positions: Of shape (V, 3). Doubles keep their detail far from the origin.
        triangles: Places in `positions`, of shape (T, 3), anticlockwise from the front.
        normals: Of shape (V, 3). By default they are made smooth.
        uvs: Of shape (V, 2), with (0, 0) at the top left of the texture.
        colors: sRGB for each vertex, of shape (V, 3) or (V, 4): bytes, or floats from 0 to 1. An alpha below
            a half cuts a hole.
        texture: The same for each texel, of shape (H, W, 3) or (H, W, 4). It needs `uvs`.
        base_color: Linear RGB or RGBA, which multiplies those. With an alpha below 1, all alphas blend instead.
        metallic: From 0 to 1.
        roughness: From 0 to 1.
    """

    def __init__(
        self,
        positions: ArrayLike,
        triangles: ArrayLike,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        texture: ArrayLike | None = None,
        base_color: Sequence[float] | None = None,
        metallic: float = 0.0,
        roughness: float = 0.6,
    ) -> None:
        self.positions = _rows(_checks.finite(positions, "positions", (3,)), "positions").copy()
        count = len(self.positions)
        self.triangles = _rows(
            _checks.ending_in(_checks.whole(triangles, "triangles", 0, count - 1), "triangles", (3,)), "triangles"
        )
        self._normals = () if normals is None else _rows(_checks.finite(normals, "normals", (3,)), "normals", count)
        self._uvs = () if uvs is None else _rows(_checks.finite(uvs, "uvs", (2,)), "uvs", count)
        self._colors = () if colors is None else _rows(_rgba(colors, "colors"), "colors", count)
        self._texture = np.empty((0, 0, 4), np.uint8) if texture is None else _rgba(texture, "texture")
        if texture is not None:
            if self._texture.ndim != 3 or not all(0 < side <= _checks.MOST_SIDE for side in self._texture.shape):
                raise ValueError(f"texture: expected (H, W, C) with sides up to 16384, not {np.shape(texture)}")
            if uvs is None:
                raise ValueError("uvs: a texture needs them")
        if base_color is None:
            base_color = [0.8 if colors is None and texture is None else 1.0] * 3
        channels = 4 if _checks.as_array(base_color, "base_color").shape == (4,) else 3
        self._base_color = [*_checks.vector(base_color, "base_color", channels, 0, 1), 1.0][:4]
        self._finish = _checks.number(metallic, "metallic", 0, 1), _checks.number(roughness, "roughness", 0, 1)

    def _native(self) -> _myriad.Mesh:
        # Floats keep the detail of what lies far out only relative to a point nearby.
        low, high = self.positions.min(axis=0), self.positions.max(axis=0)
        origin = np.where(np.abs(low + high) > 8 * np.max(high - low), (low + high) / 2, 0.0)
        return _myriad.Mesh(
            np.ascontiguousarray(self.positions - origin, np.float32),
            np.ascontiguousarray(self.triangles, np.uint32),
            np.ascontiguousarray(self._normals, np.float32),
            np.ascontiguousarray(self._uvs, np.float32),
            np.ascontiguousarray(self._colors, np.uint8),
            np.ascontiguousarray(self._texture),
            self._texture.shape[1::-1],
            origin.tolist(),
            self._base_color,
            *self._finish,
        )

    def __repr__(self) -> str:
        return f"<myriad.Mesh: {len(self.positions)} vertices, {len(self.triangles)} triangles>"


Source = FilePath | Mesh | tuple[ArrayLike, ArrayLike]
"""A .myr; a .gltf, .glb, .ply, .obj, .stl or .fbx; a demo such as "demo:valley"; a Mesh; or (positions, triangles)."""


class Model:
    """A model that is built and open, ready for any number of scenes.

    Files other than a .myr are built through the cache that the command line uses, so only the first time is slow.
    Without `progress`, a long build shows its own on standard error.
    """

    def __init__(
        self, source: Source, options: BuildOptions = USUAL_BUILD, *, progress: Progress | None = None
    ) -> None:
        files: list[bytes] = []
        with _building(options, progress) as arguments:
            self._native = _myriad.Model(_native_source(source, options), files, *arguments)
        self._stamps = {file: stamp_of(file) for file in (Path(os.fsdecode(one)).absolute() for one in files)}
        self._name = os.fspath(source) if isinstance(source, str | os.PathLike) else "a mesh"

    @property
    def info(self) -> dict[str, Any]:
        """What it holds, with the keys of `myriad info --json`."""
        return dict(json.loads(self._native.info()))

    @property
    def materials(self) -> list[str]:
        """Their names, in the order that the output "material" counts them."""
        return self._native.materials()

    @property
    def variants(self) -> list[str]:
        """The names of its other looks, from glTF's KHR_materials_variants, for `Scene.set_variant`."""
        return self._native.variants()

    @functools.cached_property
    def clips(self) -> dict[str, float]:
        """The seconds of each clip, by name and in order. One with no name of its own goes by its number."""
        clips: dict[str, float] = {}
        for number, (name, seconds) in enumerate(self._native.clips()):
            clips[str(number) if name in clips else name] = seconds
        return clips

    @property
    def joints(self) -> list[str]:
        """The names of its nodes, each of which `Scene.pose` can place."""
        return self._native.rig()[0]

    @property
    def rest_pose(self) -> NDArray[np.float64]:
        """From each joint to the model's space as the file has them, of shape (J, 4, 4)."""
        return _checks.matrices(np.frombuffer(self._native.rig()[1], np.float32).reshape(-1, 3, 4), "rest_pose")

    @functools.cached_property
    def rest_weights(self) -> NDArray[np.float32]:
        """The weights of its morph targets as the file has them: those of each node in turn."""
        return np.array(self._native.rig()[2], np.float32)

    def camera(self, name: str | int = 0, *, size: tuple[int, int]) -> Cameras:
        """One of the model's own cameras, by name or number, in the model's space."""
        eye, forward, up, fov, near = self._native.camera(str(name))
        return Cameras.look_at(eye, np.add(eye, forward), size, fov=fov, up=up, near=near)

    def to_mesh(self, *, error: float | None = None, triangles: int | None = None) -> Mesh:
        """Its bare surface in one mesh, for physics, say. The arguments pick a cut as those of `export` do."""
        positions, indices = self._native.cut(*_cut(error, triangles))
        return Mesh(np.frombuffer(positions).reshape(-1, 3), np.frombuffer(indices, np.uint32).reshape(-1, 3))

    def _is_current(self) -> bool:
        """Whether all the files that it read, or looked for, are as they were."""
        return all(stamp_of(file) == stamp for file, stamp in self._stamps.items())

    def __repr__(self) -> str:
        return f"<myriad.Model: {self._name}>"


def info(source: Source, options: BuildOptions = USUAL_BUILD, *, progress: Progress | None = None) -> dict[str, Any]:
    """What a model holds, with the keys of `myriad info --json`. It is built first if need be."""
    return Model(source, options, progress=progress).info


def build(
    source: Source, output: FilePath, options: BuildOptions = USUAL_BUILD, *, progress: Progress | None = None
) -> list[Path]:
    """Builds a model into a .myr, whole or not at all. Returns the files that it read or looked for."""
    path = _checks.path_bytes(output, "output")
    if not path.lower().endswith(b".myr"):
        raise ValueError(f"output: `build` writes a .myr, not {os.fsdecode(path)!r}; `export` writes a model")
    with _building(options, progress) as arguments:
        files = _myriad.build(_native_source(source, options), path, *arguments)
    return [Path(os.fsdecode(file)) for file in dict.fromkeys(files)]


def export(
    source: FilePath,
    output: FilePath,
    options: BuildOptions = USUAL_BUILD,
    *,
    error: float | None = None,
    triangles: int | None = None,
    flatten: bool = False,
    clip: str | int | None = None,
    time: float | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Writes a model as a lighter .glb or .ply, and returns the "triangles" and the "error" that it has.

    Args:
        source: A model, a .myr or a demo.
        output: It is replaced whole or not at all.
        options: For the build that comes first, if one is needed.
        error: Takes the coarsest cut within this many metres of the source. By default it has full detail.
        triangles: Takes the finest cut of at most this many instead.
        flatten: Writes one still mesh in world space, as a .ply, a `clip` or a `time` do too.
        clip: Poses it by this clip's name or number.
        time: Seconds into the clip.
        progress: Hears how much of the build is done.
    """
    cut = _cut(error, triangles)
    with _building(options, progress) as (native, reporter, said):
        report = _myriad.export(
            _source_path(source),
            _checks.path_bytes(output, "output"),
            *cut,
            _checks.flag(flatten, "flatten") or time is not None,
            None if clip is None else str(clip),
            0.0 if time is None else _checks.number(time, "time", 0, 1e9),
            native,
            reporter,
            said,
        )
    return dict(json.loads(report))


def is_demo(source: object) -> bool:
    return isinstance(source, str) and source.startswith("demo:")


def stamp_of(file: Path) -> list[int] | None:
    """It changes when the file does."""
    return [file.stat().st_size, file.stat().st_mtime_ns] if file.is_file() else None


@contextlib.contextmanager
def _building(
    options: BuildOptions, progress: Progress | None
) -> Iterator[tuple[_myriad.BuildOptions, Progress | None, list[str]]]:
    """Gives the last arguments of the module's functions that may build, and passes on what those say."""
    said: list[str] = []
    try:
        yield _checks.instance(options, "options", BuildOptions)._native(), _checks.reporter(progress), said
    except ValueError as error:
        # The command line names its options with dashes.
        error.args = tuple(re.sub(r": --(no-)?", ": ", one) if isinstance(one, str) else one for one in error.args)
        raise
    for message in dict.fromkeys(said):
        warnings.warn(message, ModelWarning, stacklevel=4)
    if progress is not None:
        progress(1.0)


def _source_path(source: FilePath) -> bytes:
    return (_checks.path_bytes if is_demo(source) else _checks.existing)(source, "source")


def _native_source(source: Source, options: BuildOptions) -> bytes | _myriad.Mesh:
    if isinstance(source, str | os.PathLike):
        return _source_path(source)
    if isinstance(source, tuple) and len(source) == 2:
        source = Mesh(*source)
    if not isinstance(source, Mesh):
        raise TypeError(f"source: expected a path, a Mesh or (positions, triangles), not {type(source).__name__}")
    if options.scale != 1 or options.up.lower() != "y":
        raise ValueError("options: scale and up apply to a model file; give a mesh a transform")
    return source._native()


def _cut(error: float | None, triangles: int | None) -> tuple[float, int | None]:
    if error is not None and triangles is not None:
        raise ValueError("error: give either it or triangles")
    return (
        0.0 if error is None else _checks.number(error, "error", 0, 1e30),
        None if triangles is None else _checks.count(triangles, "triangles", 0, 10**18),
    )


def _rows(array: NDArray[Any], name: str, count: int | None = None) -> NDArray[Any]:
    if array.ndim != 2 or len(array) == 0 or count not in (None, len(array)):
        raise ValueError(f"{name}: expected {count or 'one or more'} rows, not a shape of {array.shape}")
    return array


def _rgba(value: ArrayLike, name: str) -> NDArray[np.uint8]:
    array = _checks.as_array(value, name)
    if array.shape[-1:] not in ((3,), (4,)):
        raise ValueError(f"{name}: expected three or four channels, not a shape of {array.shape}")
    most = 1 if array.dtype.kind == "f" else 255
    if not ((array >= 0) & (array <= most)).all():
        raise ValueError(f"{name}: expected floats from 0 to 1, or whole numbers from 0 to 255")
    rgba = np.full((*array.shape[:-1], 4), 255, np.uint8)
    rgba[..., : array.shape[-1]] = np.rint(255 * array) if most == 1 else array
    return rgba
