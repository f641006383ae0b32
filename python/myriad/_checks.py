"""From what callers pass to what the module takes. Each error names the argument and the cause."""

import math
import operator
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Shape = tuple[int, ...]
FilePath = str | os.PathLike[str]
Progress = Callable[[float], object]
"""Hears how much of a long call is done, from 0 to 1. An exception from it cancels the call."""

MOST_ID = 2**31 - 1
MOST_SIDE = 16384
_T = TypeVar("_T")


def as_array(value: object, name: str, kinds: str = "fiu") -> NDArray[Any]:
    """`kinds` are those of NumPy's types that it may have."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TypeError(f"{name}: it is not an array: {error}") from None
    if array.dtype.kind not in kinds and array.size > 0:
        wanted = "numbers" if "f" in kinds else "booleans" if "b" in kinds else "whole numbers"
        found = array.dtype if isinstance(value, np.ndarray | list | tuple) else type(value).__name__
        raise TypeError(f"{name}: expected {wanted}, not {found}")
    return array


def ending_in(array: NDArray[Any], name: str, tail: Shape) -> NDArray[Any]:
    if tail and array.shape[-len(tail) :] != tail:
        raise ValueError(f"{name}: expected a shape of (..., {', '.join(map(str, tail))}), not {array.shape}")
    return array


def finite(value: ArrayLike, name: str, tail: Shape = ()) -> NDArray[np.float64]:
    array = ending_in(as_array(value, name), name, tail).astype(np.float64, copy=False)
    # The renderer keeps floats.
    if (bad := ~(np.abs(array) < 1e30)).any():
        place = np.argwhere(bad)[0][: array.ndim - len(tail)].tolist()
        raise ValueError(f"{name}{place or ''}: it is not finite")
    return array


def matrices(value: ArrayLike, name: str) -> NDArray[np.float64]:
    """Of 4 by 4, to which 3 by 4 is filled up. The module checks their numbers, as it reads them."""
    array = as_array(value, name).astype(np.float64, copy=False)
    if array.shape[-2:] == (3, 4):
        array = np.concatenate([array, np.broadcast_to([0.0, 0.0, 0.0, 1.0], (*array.shape[:-2], 1, 4))], axis=-2)
    return ending_in(array, name, (4, 4))


def whole(value: ArrayLike, name: str, least: int = 0, most: int = MOST_ID) -> NDArray[np.uint32]:
    array = as_array(value, name, "iu")
    if array.size > 0 and not least <= int(array.min()) <= int(array.max()) <= most:
        raise ValueError(
            f"{name}: expected {least} to {most}, not {array.min() if array.min() < least else array.max()}"
        )
    return array.astype(np.uint32)


def common_shape(**shapes: Shape) -> Shape:
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        counts = ", ".join(f"{name} has {shape}" for name, shape in shapes.items() if shape)
        raise ValueError(f"the counts do not match: {counts}") from None


def spread(array: NDArray[Any], name: str, shape: Shape, tail: Shape = ()) -> NDArray[Any]:
    """An item for each of `shape`, with no gaps."""
    try:
        return np.ascontiguousarray(np.broadcast_to(array, shape + tail))
    except ValueError:
        raise ValueError(f"{name}: expected a shape of {shape + tail}, or one for all, not {array.shape}") from None


def number(value: float, name: str, least: float = -math.inf, most: float = math.inf) -> float:
    array = as_array(value, name)
    if array.shape != ():
        raise TypeError(f"{name}: expected one number, not a shape of {array.shape}")
    if not least <= float(array) <= most:
        raise ValueError(f"{name}: expected {least:g} to {most:g}, not {value}")
    return float(array)


def count(value: int, name: str, least: int, most: int) -> int:
    try:
        result = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: expected a whole number, not {type(value).__name__}") from None
    if not least <= result <= most:
        raise ValueError(f"{name}: expected {least} to {most}, not {result}")
    return result


def vector(value: ArrayLike, name: str, length: int, least: float = -math.inf, most: float = math.inf) -> list[float]:
    array = finite(value, name)
    if array.shape != (length,):
        raise ValueError(f"{name}: expected {length} numbers, not a shape of {array.shape}")
    return [number(one, name, least, most) for one in array]


def picture_size(size: tuple[int, int]) -> tuple[int, int]:
    sides = whole(size, "size", 1, MOST_SIDE)
    if sides.shape != (2,):
        raise ValueError(f"size: expected (width, height), not {size}")
    return int(sides[0]), int(sides[1])


def instance(value: _T, name: str, kind: type) -> _T:
    if not isinstance(value, kind):
        raise TypeError(f"{name}: expected {kind.__name__}, not {type(value).__name__}")
    return value


def flag(value: bool, name: str) -> bool:
    return bool(instance(value.item() if isinstance(value, np.bool_) else value, name, bool))


def reporter(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress: expected a function, not {type(progress).__name__}")
    return progress


def path_bytes(path: FilePath, name: str) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name}: expected a path, not {type(path).__name__}")
    if b"\0" in (encoded := os.fsencode(path)):
        raise ValueError(f"{name}: a path cannot hold a zero byte")
    if not encoded:
        raise ValueError(f"{name}: the path is empty")
    return encoded


def existing(path: FilePath, name: str) -> bytes:
    """As `path_bytes`, but one that names no file is a FileNotFoundError."""
    encoded = path_bytes(path, name)
    Path(path).stat()
    return encoded
