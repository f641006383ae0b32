"""What a render gives."""

import io
import math
import os
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from myriad import _checks, _myriad

OUTPUTS: dict[str, tuple[type[np.generic], _checks.Shape]] = {
    "color": (np.uint8, (4,)),
    "linear_color": (np.float32, (4,)),
    "depth": (np.float32, ()),
    "position": (np.float32, (3,)),
    "normal": (np.float32, (3,)),
    "id": (np.int32, ()),
    "material": (np.int32, ()),
    "motion": (np.float32, (2,)),
}
"""The type of each, and the shape of its pixel."""

_DLPACK_CPU, _DLPACK_CUDA = 1, 2
_DLPACK_CODES = {"i": 0, "u": 1, "f": 2}
_MOST_SHOWN = 16


class Array(NDArrayOperatorsMixin):
    """One output for a batch of views, of shape (N, H, W) or (N, H, W, C), in rows from the top.

    It lies where it was drawn. `torch.from_dlpack`, and its like in JAX and CuPy, take it there with no copy, and it is
    ready for any stream. `numpy.asarray`, indexing and operators give NumPy's arrays, from a copy if it is on a GPU.
    Its memory stays as it is for as long as anything holds it, even once the scene is closed.
    """

    def __init__(self, name: str, views: _checks.Shape, on: _myriad.Device | None) -> None:
        kind, pixel = OUTPUTS[name]
        self.name = name
        """Which output it is."""
        self.shape = views + pixel
        self.dtype = np.dtype(kind)
        self._memory = np.empty(self.shape, kind) if on is None else _myriad.Block(on, self.nbytes)

    @property
    def nbytes(self) -> int:
        """Its size in memory."""
        return math.prod(self.shape) * self.dtype.itemsize

    @property
    def device(self) -> str:
        """Where it lies: "cpu", or such as "cuda:0"."""
        return "cpu" if isinstance(self._memory, np.ndarray) else f"cuda:{self._memory.ordinal}"

    def numpy(self) -> NDArray[Any]:
        """The same as `numpy.asarray` gives."""
        return self._views(0, len(self))

    def save(self, path: _checks.FilePath, view: int | None = None) -> None:
        """Writes one view, or else all of them, and replaces the file whole.

        A .npy takes any output. An .exr takes those of floats, and a .png takes colour, or ids of up to 16 bits. In
        those two, several views lie side by side in rows.
        """
        file = Path(os.fsdecode(_checks.path_bytes(path, "path")))
        pixels = self.numpy() if view is None else self[_checks.count(view, "view", -len(self), len(self) - 1)]
        if view is None and file.suffix.lower() != ".npy":
            pixels = _sheet(pixels)
        write_whole(file, encode(self.name, pixels, file), file.parent)

    def _views(self, first: int, count: int) -> NDArray[Any]:
        if isinstance(self._memory, np.ndarray):
            return self._memory[first : first + count]
        copy = np.empty((count, *self.shape[1:]), self.dtype)
        self._memory.read(first * copy[0].nbytes, copy.view(np.uint8))
        return copy

    def _writable(self) -> NDArray[np.uint8] | _myriad.Block:
        return self._memory.view(np.uint8) if isinstance(self._memory, np.ndarray) else self._memory

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: Any) -> Any:
        first, *rest = index if isinstance(index, tuple) and index else (index,)
        # From a GPU, only the view that is asked for is copied.
        if type(first) is int or isinstance(first, np.integer):
            if not -len(self) <= first < len(self):
                raise IndexError(f"{self.name} has {len(self)} views, so none is number {first}")
            return self._views(int(first) % len(self), 1)[(0, *rest)]
        return self.numpy()[index]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False and self.device != "cpu":
            raise ValueError(f"{self.name} is on {self.device}, so NumPy can only have a copy")
        pixels = self.numpy()
        return pixels.astype(pixels.dtype if dtype is None else dtype, copy=bool(copy) and self.device == "cpu")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, /, *inputs: Any, **options: Any) -> Any:
        if any(isinstance(one, Array) for one in options.get("out", ())):
            raise TypeError("a result cannot be changed in place; take numpy.array of it first")

        def plain(value: object) -> object:
            return value.numpy() if isinstance(value, Array) else value

        return getattr(ufunc, method)(*map(plain, inputs), **{name: plain(one) for name, one in options.items()})

    def __dlpack_device__(self) -> tuple[int, int]:
        return (_DLPACK_CPU, 0) if isinstance(self._memory, np.ndarray) else (_DLPACK_CUDA, self._memory.ordinal)

    def __dlpack__(self, **wishes: Any) -> Any:
        if isinstance(self._memory, np.ndarray):
            return self._memory.__dlpack__(**wishes)
        place = tuple(wishes.get("dl_device") or self.__dlpack_device__())
        if place == (_DLPACK_CPU, 0) and wishes.get("copy") is not False:
            return self.numpy().__dlpack__(max_version=wishes.get("max_version"))
        if place != self.__dlpack_device__() or wishes.get("copy"):
            raise BufferError(f"{self.name} can be shared on {self.device}, or copied to the CPU")
        # Drawing has finished, so no stream has anything to wait for.
        view = self._memory.view(self.shape, _DLPACK_CODES[self.dtype.kind], 8 * self.dtype.itemsize)
        return view.__dlpack__(max_version=wishes.get("max_version"))

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        if isinstance(self._memory, np.ndarray):
            raise AttributeError(f"{self.name} is on the CPU")
        data = (self._memory.pointer, False)
        return {"version": 3, "shape": self.shape, "typestr": self.dtype.str, "data": data, "stream": None}

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_memory": self.numpy()}

    def __repr__(self) -> str:
        return f"<myriad.Array: {self.name}, {self.shape} of {self.dtype} on {self.device}>"

    def _repr_png_(self) -> bytes:
        return _myriad.encode_png(_sheet(_shown(self.name, self._views(0, min(len(self), _MOST_SHOWN)))))


class Pictures(Mapping[str, Array]):
    """The outputs of one render, by name. In a notebook it shows the first."""

    def __init__(self, arrays: dict[str, Array], frames: int, achieved_pixel_error: float) -> None:
        self._arrays = arrays
        self.frames = frames
        """How many frames it took: one for each batch, once their detail has arrived."""
        self.achieved_pixel_error = achieved_pixel_error
        """That of the coarsest view. It is what was asked for, unless the budget or `wait=False` forbade that."""

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            raise KeyError(f"{name!r} is not among the outputs that were asked for: {list(self)}")
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __repr__(self) -> str:
        return f"<myriad.Pictures: {', '.join(f'{name} {array.shape}' for name, array in self.items())}>"

    def _repr_png_(self) -> bytes:
        return next(iter(self.values()))._repr_png_()


def encode(name: str, pixels: NDArray[Any], file: Path) -> bytes:
    """One picture of an output, as the file's extension says."""
    kind = file.suffix.lower()
    if kind == ".npy":
        stream = io.BytesIO()
        np.save(stream, pixels)
        return stream.getvalue()
    pixels = np.ascontiguousarray(np.atleast_3d(pixels))
    if kind == ".exr" and pixels.dtype == np.float32:
        return _myriad.encode_exr(pixels)
    if kind == ".png" and name == "color":
        return _myriad.encode_png(pixels)
    if kind == ".png" and name == "id" and pixels.max() < 2**16:
        return _myriad.encode_png(pixels.astype(np.uint16))
    raise ValueError(f"{file}: that kind of file cannot hold this {name}; a .npy holds any output")


def write_whole(file: Path, contents: bytes, scratch: Path) -> None:
    """By way of a file in `scratch`, which is on the same disk."""
    temporary = scratch / f"myriad.{secrets.token_hex(8)}.tmp"
    try:
        with temporary.open("xb") as stream:
            stream.write(contents)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None
    finally:
        temporary.unlink(missing_ok=True)


def _sheet(views: NDArray[Any]) -> NDArray[Any]:
    """Lays them out in about as many rows as columns."""
    columns = math.isqrt(len(views) - 1) + 1
    rows = -(-len(views) // columns)
    _, height, width, *pixel = views.shape
    sheet = np.zeros((rows * columns, height, width, *pixel), views.dtype)
    sheet[: len(views)] = views
    return sheet.reshape(rows, columns, height, width, *pixel).swapaxes(1, 2).reshape(rows * height, -1, *pixel)


def _shown(name: str, views: NDArray[Any]) -> NDArray[np.uint8]:
    """Colours that stand for any output."""
    if name == "color":
        return views
    if name in ("id", "material"):
        numbers = views[..., None] + np.int64(name == "material")
        levels = np.where(numbers > 0, 0.25 + 0.75 * (numbers * np.array([0.819, 0.671, 0.550]) % 1), 0)
    elif name == "linear_color":
        levels = views[..., :3] ** (1 / 2.2)
    elif name == "depth":
        levels = np.divide(views[views > 0].min(initial=1e30), views, out=np.zeros_like(views), where=views > 0)[
            ..., None
        ]
    else:
        levels = 0.5 + 0.5 * views / (np.abs(views).max() or 1)
        levels = np.pad(levels, [(0, 0)] * 3 + [(0, 3 - levels.shape[-1])], constant_values=0.5)
    shown: NDArray[np.uint8] = np.rint(255 * np.clip(levels, 0, 1)).astype(np.uint8)
    return shown
