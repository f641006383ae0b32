"""Telling whether a dataset's scene is still the same."""

import dis
import functools
import hashlib
import inspect
import os
import types
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from dask.tokenize import TokenizationError, tokenize

from myriad._models import is_demo
from myriad._scene import Scene

_SCENE_FILES = {".myr", ".gltf", ".glb", ".ply", ".obj", ".stl", ".fbx", ".json"}


def fingerprint(scene: list[str] | Callable[[Scene], object]) -> object:
    """What tells one scene from another, from run to run."""
    if callable(scene):
        return tokenize(_essence(scene, set()))
    return [name if is_demo(name) else _digest(Path(name)) for name in scene]


def _essence(value: Any, seen: set[int]) -> object:
    """A function counts with all the values that it can reach by name, and a model or a livery by its contents."""
    if isinstance(value, str | os.PathLike):
        file = Path(os.fsdecode(value))
        return _digest(file) if file.suffix.lower() in _SCENE_FILES and file.is_file() else os.fspath(value)
    if isinstance(value, set | frozenset):
        return sorted(repr(_essence(one, seen)) for one in value)
    if isinstance(value, types.ModuleType | type):
        return value.__name__
    if id(value) in seen:
        return None
    if (parts := _parts_of(value)) is not None:
        return [_essence(part, seen | {id(value)}) for part in parts]
    try:
        return tokenize(value, ensure_deterministic=True)
    except TokenizationError:
        return type(value).__qualname__


def _parts_of(value: Any) -> Sequence[object] | None:
    match value:
        case list() | tuple():
            return value
        case dict():
            return list(value.items())
        case functools.partial():
            return value.func, value.args, value.keywords
        case types.MethodType():
            return value.__func__, value.__self__
        case types.CodeType():
            return value.co_code, value.co_consts, value.co_names
        case types.FunctionType():
            named = [value.__globals__.get(name) for name in _names_used(value.__code__)]
            own = [one for one in named if not inspect.isfunction(one) or one.__module__ == value.__module__]
            captured = [cell.cell_contents for cell in value.__closure__ or ()]
            return value.__code__, value.__defaults__, value.__kwdefaults__, captured, own
    return None


def _names_used(code: types.CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_used(inner)


def _digest(file: Path) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()
