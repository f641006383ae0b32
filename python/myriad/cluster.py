"""Datasets and libraries of models, made by the workers of a Dask cluster. It needs the extra `myriad[dask]`.

Workers must see the same files, at the same paths. Each function writes every file whole, and does only what is
missing, so after any interruption it is simply called again. With no client it starts workers on this machine, which
import the main script: call it under `if __name__ == "__main__":`.
"""

import contextlib
import dataclasses
import dis
import functools
import hashlib
import inspect
import json
import os
import shutil
import threading
import types
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

try:
    import distributed
    from dask.tokenize import TokenizationError, tokenize
except ImportError as missing:
    raise ImportError("myriad.cluster needs Dask: pip install 'myriad[dask]'") from missing

from myriad import _checks, _myriad
from myriad._arrays import encode, write_whole
from myriad._cameras import Cameras
from myriad._checks import FilePath, Progress
from myriad._devices import devices
from myriad._models import USUAL_BUILD, BuildOptions, ModelWarning, build, is_demo, stamp_of
from myriad._scene import DetailWarning, Scene, check_outputs

__all__ = ["Library", "build_library", "render_dataset"]

SceneSource = FilePath | Sequence[FilePath] | Callable[[Scene], object]

_EXTENSIONS = {"color": ".png", "linear_color": ".exr"}
_SCENE_FILES = {".myr", ".gltf", ".glb", ".ply", ".obj", ".stl", ".fbx", ".json"}
_PIXELS_IN_A_TASK = 2**22
_SCRATCH = ".partial"


def render_dataset(
    scene: SceneSource,
    cameras: Cameras,
    folder: FilePath,
    outputs: str | Iterable[str] = "color",
    *,
    client: distributed.Client | None = None,
    views_per_task: int | None = None,
    scene_options: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    **render_options: Any,
) -> int:
    """Writes a file for each output of each camera, such as `color/000123.png`, and returns how many were missing.

    Colour is a PNG, linear colour an EXR, and the rest are NumPy's `.npy`. `transforms.json` has the cameras as
    nerfstudio reads them. A folder that holds a dataset of another scene, other cameras or other options is refused.

    Args:
        scene: A model, a list of them, or a function that fills the empty `Scene` that it is given. Each worker does
            that once, and must get the same scene.
        cameras: One for each view.
        folder: It is made if need be.
        outputs: As in `Scene.render`.
        client: By default, a worker on this machine for each GPU.
        views_per_task: By default, about four million pixels' worth, and at most 256.
        scene_options: Arguments of `Scene`, such as its budgets.
        progress: Hears how much is done, from 0 to 1.
        **render_options: Those of `Scene.render`, such as `samples`. `since` may be cameras.
    """
    width, height = _checks.instance(cameras, "cameras", Cameras).size
    names = check_outputs(outputs)
    inspect.signature(Scene.render).bind(None, cameras, **render_options)
    since = render_options.pop("since", None)
    if since is not None and len(_checks.instance(since, "since", Cameras)) != len(cameras):
        raise ValueError("since: it must have as many cameras as are drawn")
    if views_per_task is None:
        views_per_task = min(max(_PIXELS_IN_A_TASK // (width * height), 1), 256)
    step = _checks.count(views_per_task, "views_per_task", 1, 2**20)
    job = _Dataset(
        scene if callable(scene) else _absolute_paths(scene),
        dict(scene_options or {}),
        render_options,
        Path(folder).absolute(),
        spreads=client is None,
    )

    with _scratch_in(job.folder):
        _claim_folder(job, cameras, since, step)
        tasks = []
        present = {name: _names_in(job.folder / name) for name in names}
        for first in range(0, len(cameras), step):
            views = range(first, min(first + step, len(cameras)))
            files = [(name, view) for name in names for view in views if _file_of(name, view).name not in present[name]]
            if files:
                some = slice(first, views.stop)
                tasks.append((cameras[some], None if since is None else since[some], first, files))
        if tasks:
            with _client(client, lambda: max(len(_gpus()), 1), threads=_cores()) as running:
                try:
                    for _, outcome in _run(running, job.render, tasks, progress):
                        _pass_on(outcome)
                finally:
                    with contextlib.suppress(OSError):  # a worker that has gone holds nothing
                        running.run(_WorkerScene.drop, job.token, on_error="ignore")
    return sum(len(files) for *_, files in tasks)


@dataclasses.dataclass
class Library:
    """What `build_library` did, by the paths of the models."""

    built: dict[Path, Path] = dataclasses.field(default_factory=dict)
    """The .myr of each that this call built."""
    kept: dict[Path, Path] = dataclasses.field(default_factory=dict)
    """The .myr of each that was up to date."""
    failed: dict[Path, str] = dataclasses.field(default_factory=dict)
    """Why each of the rest could not be built."""


def build_library(
    models: Iterable[FilePath],
    folder: FilePath,
    options: BuildOptions = USUAL_BUILD,
    *,
    client: distributed.Client | None = None,
    progress: Progress | None = None,
) -> Library:
    """Builds each model to a .myr of its name in `folder`, below the subfolders in which the models' paths differ.

    A model is built again if any file that it read has changed, or the options, or the builder. One that fails stops
    no other: it is named in a `ModelWarning`, and in the result.

    Args:
        models: Their files.
        folder: It is made if need be.
        options: For all of them.
        client: By default, a worker on this machine for every two cores.
        progress: Hears how much is done, from 0 to 1.
    """
    if isinstance(models, str | os.PathLike):
        raise TypeError("models: expected a list of paths, not one")
    top = Path(folder).absolute()
    targets = _library_files([Path(model) for model in models], top)
    job = _LibraryJob(top, _checks.instance(options, "options", BuildOptions))
    library = Library(kept={model: file for model, file in targets.items() if job.is_current(model.absolute(), file)})
    wanted = [model for model in targets if model not in library.kept]
    if not wanted:
        return library

    tasks = [(model.absolute(), targets[model]) for model in wanted]
    with _scratch_in(top), _client(client, lambda: min(len(tasks), max(_cores() // 2, 1)), threads=1) as running:
        for index, outcome in _run(running, job.build, tasks, progress):
            model = wanted[index]
            if isinstance(outcome, BaseException):
                cause = (
                    "it ends the process that builds it"
                    if isinstance(outcome, distributed.KilledWorker)
                    else str(outcome)
                )
                library.failed[model] = cause if model.name in cause else f"{model}: {cause}"
                warnings.warn(library.failed[model], ModelWarning, stacklevel=2)
            else:
                _pass_on(outcome)
                library.built[model] = targets[model]
    return library


# ---- On the workers ----

_Said = list[Warning]
_turns = threading.Lock()


@contextlib.contextmanager
def _turn() -> Iterator[_Said]:
    """A draw or a build fills the GPU or the cores, so a worker's threads take turns. Its warnings are kept."""
    said: _Said = []
    with _turns, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield said
    said += [one.message for one in caught if isinstance(one.message, ModelWarning | DetailWarning)]


@dataclasses.dataclass(frozen=True)
class _Dataset:
    scene: list[str] | Callable[[Scene], object]
    scene_options: dict[str, Any]
    render_options: dict[str, Any]
    folder: Path
    spreads: bool
    """Whether workers share a machine's GPUs by their numbers. Other clusters set CUDA_VISIBLE_DEVICES."""
    token: str = dataclasses.field(default_factory=lambda: uuid.uuid4().hex)

    def make_scene(self) -> Scene:
        gpus = _gpus() if self.spreads else []
        device = gpus[int(distributed.get_worker().name) % len(gpus)] if gpus else None
        scene = Scene(**{"device": device, "cuda": False, **self.scene_options})
        if callable(self.scene):
            self.scene(scene)
        else:
            for model in self.scene:
                scene.add(model)
        return scene

    def render(self, cameras: Cameras, since: Cameras | None, first: int, files: list[tuple[str, int]]) -> _Said:
        """It draws all of its cameras, since shadows are fitted to them together."""
        with _turn() as said:
            names = sorted({name for name, _ in files})
            pictures = _WorkerScene.get(self).render(cameras, names, since=since, **self.render_options)
        for name, view in files:
            file = self.folder / _file_of(name, view)
            write_whole(file, encode(name, pictures[name][view - first], file), self.folder / _SCRATCH)
        return said


class _WorkerScene:
    """The one scene that this process keeps between tasks."""

    _held: tuple[str, Scene] | None = None

    @classmethod
    def get(cls, job: _Dataset) -> Scene:
        if cls._held is None or cls._held[0] != job.token:
            cls._held = None
            cls._held = (job.token, job.make_scene())
        return cls._held[1]

    @classmethod
    def drop(cls, token: str) -> None:
        if cls._held is not None and cls._held[0] == token:
            cls._held = None


@dataclasses.dataclass(frozen=True)
class _LibraryJob:
    folder: Path
    options: BuildOptions

    def build(self, model: Path, target: Path) -> _Said:
        partial = self.folder / _SCRATCH / f"{uuid.uuid4().hex}.myr"
        with _turn() as said:
            files = build(model, partial, self.options, progress=lambda _: None)
        record = self._record_of(target)
        for file in (target, record):
            file.parent.mkdir(parents=True, exist_ok=True)
        record.unlink(missing_ok=True)
        partial.replace(target)
        write_whole(record, json.dumps(self._recipe(model, files)).encode(), self.folder / _SCRATCH)
        return said

    def is_current(self, model: Path, target: Path) -> bool:
        try:
            record = json.loads(self._record_of(target).read_bytes())
            return target.is_file() and bool(record == self._recipe(model, map(Path, record["files"])))
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def _record_of(self, target: Path) -> Path:
        return self.folder / ".sources" / target.relative_to(self.folder).with_suffix(".json")

    def _recipe(self, model: Path, files: Iterable[Path]) -> dict[str, object]:
        stamps = {str(file): stamp_of(file) for file in files}
        options = dataclasses.asdict(dataclasses.replace(self.options, threads=None))
        return {"model": str(model), "builder": _myriad.builder_revision, "options": repr(options), "files": stamps}


# ---- On the client ----


def _cores() -> int:
    return len(os.sched_getaffinity(0))


def _gpus() -> list[int]:
    usable = [one for one in devices() if not one.lacks and one.kind == "discrete GPU"]
    return [one.index for one in [one for one in usable if one.cuda is not None] or usable]


@contextlib.contextmanager
def _client(
    given: distributed.Client | None, count_workers: Callable[[], int], threads: int
) -> Iterator[distributed.Client]:
    if given is not None:
        yield _checks.instance(given, "client", distributed.Client)
        return
    with (
        distributed.LocalCluster(
            n_workers=count_workers(),
            threads_per_worker=threads,
            memory_limit=0,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def _run(
    client: distributed.Client,
    function: Callable[..., _Said],
    tasks: Sequence[tuple[Any, ...]],
    progress: Progress | None,
) -> Iterator[tuple[int, _Said | BaseException]]:
    """Gives each task's number and outcome, as they end."""
    futures = client.map(function, *zip(*tasks, strict=True), pure=False)
    numbers = {future: number for number, future in enumerate(futures)}
    try:
        suspects = []
        for done, future in enumerate(distributed.as_completed(futures, loop=client.loop), 1):
            if isinstance(future.exception(), distributed.KilledWorker):
                suspects.append(numbers[future])
            else:
                yield numbers[future], future.exception() or future.result()
            if progress is not None:
                progress(done / len(tasks))
        # Dask blames all the tasks that a dying worker held, so each gets a try on its own.
        for number in suspects:
            future = client.submit(function, *tasks[number], pure=False)
            yield number, future.exception() or future.result()
    finally:
        client.cancel(futures)


def _pass_on(outcome: _Said | BaseException) -> None:
    if isinstance(outcome, BaseException):
        raise outcome
    for warning in outcome:
        warnings.warn(warning, stacklevel=3)


@contextlib.contextmanager
def _scratch_in(folder: Path) -> Iterator[None]:
    """What a worker leaves half written as it dies lies there."""
    (folder / _SCRATCH).mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        shutil.rmtree(folder / _SCRATCH, ignore_errors=True)


def _absolute_paths(scene: FilePath | Sequence[FilePath]) -> list[str]:
    models = [scene] if isinstance(scene, str | os.PathLike) else list(_checks.instance(scene, "scene", Sequence))
    names = [os.fsdecode(_checks.path_bytes(model, "scene")) for model in models]
    return [name if is_demo(name) else str(Path(name).absolute()) for name in names]


def _file_of(output: str, view: int) -> Path:
    return Path(output, f"{view:06}{_EXTENSIONS.get(output, '.npy')}")


def _names_in(folder: Path) -> set[str]:
    folder.mkdir(exist_ok=True)
    return {file.name for file in folder.iterdir()}


def _library_files(models: list[Path], folder: Path) -> dict[Path, Path]:
    if not models:
        return {}
    common = os.path.commonpath([model.parent.resolve() for model in models])
    owners: dict[Path, Path] = {}
    for model in dict.fromkeys(models):
        file = folder / (model.parent.resolve() / model.name).relative_to(common).with_suffix(".myr")
        if owners.setdefault(file, model) != model:
            raise ValueError(f"models: {owners[file]} and {model} would both be built to {file}")
    return {model: file for file, model in owners.items()}


def _fingerprint(scene: list[str] | Callable[[Scene], object]) -> object:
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


def _claim_folder(job: _Dataset, cameras: Cameras, since: Cameras | None, step: int) -> None:
    """Notes what the folder's dataset is, or fails if it holds another."""

    def digest(of: Cameras) -> str:
        arrays = b"".join(array.tobytes() for array in (of.world_from_camera, of.intrinsics, of.world))
        return hashlib.sha256(arrays + repr((of.size, of.convention, of.near)).encode()).hexdigest()

    wanted = {
        "scene": _fingerprint(job.scene),
        "cameras": [digest(one) for one in (cameras, since) if one is not None],
        "options": repr(sorted(job.render_options.items())),
        "views_per_task": step if any(map(job.render_options.get, ("shadows", "soft_shadows"))) else None,
    }
    record = job.folder / "dataset.json"
    try:
        held = json.loads(record.read_bytes())
    except (FileNotFoundError, ValueError):
        held = None
    if not isinstance(held, dict) or held.keys() != wanted.keys():
        if any(path.name != _SCRATCH for path in job.folder.iterdir()):
            raise ValueError(f"folder: {job.folder} is not empty, and holds no dataset of Myriad's")
    # Until a picture has been written there is nothing to mix up, so a call that failed can be put right.
    elif held != wanted and any(job.folder.glob("[!.]*/*")):
        changed = [key for key in wanted if held[key] != wanted[key]]
        raise ValueError(f"folder: {job.folder} holds a dataset that differs in its {' and '.join(changed)}")
    if held != wanted:
        (job.folder / "transforms.json").unlink(missing_ok=True)
        write_whole(record, json.dumps(wanted, indent=1).encode(), job.folder / _SCRATCH)
    if not (job.folder / "transforms.json").exists():
        write_whole(job.folder / "transforms.json", _nerfstudio(cameras), job.folder / _SCRATCH)


def _nerfstudio(cameras: Cameras) -> bytes:
    """It has OpenGL's axes, and the corner of the picture at (0, 0)."""
    poses = cameras.world_from_camera * (np.array([1, -1, -1, 1]) if cameras.convention == "opencv" else 1) + 0.0
    frames = [
        {
            "file_path": _file_of("color", view).as_posix(),
            "transform_matrix": pose,
            **{"fl_x": lens[0][0], "fl_y": lens[1][1], "cx": lens[0][2] + 0.5, "cy": lens[1][2] + 0.5},
        }
        for view, (pose, lens) in enumerate(zip(poses.tolist(), cameras.intrinsics.tolist(), strict=True))
    ]
    width, height = cameras.size
    return json.dumps({"camera_model": "OPENCV", "w": width, "h": height, "frames": frames}).encode()
