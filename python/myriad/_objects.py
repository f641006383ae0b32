"""Handles to what stands in a scene."""

from collections.abc import Iterator, Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from myriad import _checks, _myriad

ManyObjects = Union["Objects", Sequence["ManyObjects"]]


class Objects:
    """One object of a scene, or an array of them, as `Scene.add` gives them. Index it as NumPy's arrays are.

    Wherever a scene takes this, a list of them with one shape stands for an array with one more axis in front.
    """

    def __init__(self, scene: _myriad.Scene, handles: NDArray[np.uint64]) -> None:
        self._scene = scene
        self._handles = np.asarray(handles)

    @property
    def shape(self) -> _checks.Shape:
        """Empty for one object."""
        return self._handles.shape

    @property
    def ids(self) -> NDArray[np.int32]:
        """What the output "id" shows for each."""
        return np.array(self._scene.ids(self._handles.ravel()), np.int32).reshape(self.shape)

    def __len__(self) -> int:
        return len(self._handles)

    def __iter__(self) -> Iterator["Objects"]:
        if not self.shape:
            raise TypeError("it is one object, and not an array of them")
        return (Objects(self._scene, part) for part in self._handles)

    def __bool__(self) -> bool:
        return self._handles.size > 0

    def __getitem__(self, index: Any) -> "Objects":
        return Objects(self._scene, self._handles[index])

    def __repr__(self) -> str:
        return f"<myriad.Objects: {self.shape or 'one'}>"


def handles_of(objects: ManyObjects, scene: _myriad.Scene) -> NDArray[np.uint64]:
    if isinstance(objects, Objects):
        if objects._scene is not scene:
            raise ValueError("objects: they belong to another scene")
        return objects._handles
    if not isinstance(objects, list | tuple):
        raise TypeError(f"objects: expected what Scene.add returns, not {type(objects).__name__}")
    parts = [handles_of(part, scene) for part in objects]
    if len({part.shape for part in parts}) > 1:
        raise ValueError(f"objects: those in a list must have one shape, not {sorted({part.shape for part in parts})}")
    return np.array(parts, np.uint64)
