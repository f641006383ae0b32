"""Drawing many views to files, on a cluster."""

import contextlib
import dataclasses
import hashlib
import inspect
import json
import os
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import distributed
import numpy as np

from myriad import _checks
from myriad._arrays import encode, write_whole
from myriad._cameras import Cameras
from myriad._checks import FilePath, Progress
from myriad._devices import devices
from myriad._fingerprints import fingerprint
from myriad._models import is_demo
from myriad._scene import Scene, check_outputs
from myriad._workers import SCRATCH, Said, count_cores, open_client, pass_on, run_tasks, scratch_in, turn

SceneSource = FilePath | Sequence[FilePath] | Callable[[Scene], object]

_EXTENSIONS = {"color": ".png", "linear_color": ".exr"}
_PIXELS_IN_A_TASK = 2**22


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

    with scratch_in(job.folder):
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
            with open_client(client, lambda: max(len(_gpus()), 1), threads=count_cores()) as running:
                try:
                    for _, outcome in run_tasks(running, job.render, tasks, progress):
                        pass_on(outcome)
                finally:
                    with contextlib.suppress(OSError):  # a worker that has gone holds nothing
                        running.run(_WorkerScene.drop, job.token, on_error="ignore")
    return sum(len(files) for *_, files in tasks)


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

    def render(self, cameras: Cameras, since: Cameras | None, first: int, files: list[tuple[str, int]]) -> Said:
        """It draws all of its cameras, since shadows are fitted to them together."""
        with turn() as said:
            names = sorted({name for name, _ in files})
            pictures = _WorkerScene.get(self).render(cameras, names, since=since, **self.render_options)
        for name, view in files:
            file = self.folder / _file_of(name, view)
            write_whole(file, encode(name, pictures[name][view - first], file), self.folder / SCRATCH)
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


def _gpus() -> list[int]:
    usable = [one for one in devices() if not one.lacks and one.kind == "discrete GPU"]
    return [one.index for one in [one for one in usable if one.cuda is not None] or usable]


def _absolute_paths(scene: FilePath | Sequence[FilePath]) -> list[str]:
    models = [scene] if isinstance(scene, str | os.PathLike) else list(_checks.instance(scene, "scene", Sequence))
    names = [os.fsdecode(_checks.path_bytes(model, "scene")) for model in models]
    return [name if is_demo(name) else str(Path(name).absolute()) for name in names]


def _file_of(output: str, view: int) -> Path:
    return Path(output, f"{view:06}{_EXTENSIONS.get(output, '.npy')}")


def _names_in(folder: Path) -> set[str]:
    folder.mkdir(exist_ok=True)
    return {file.name for file in folder.iterdir()}


def _claim_folder(job: _Dataset, cameras: Cameras, since: Cameras | None, step: int) -> None:
    """Notes what the folder's dataset is, or fails if it holds another."""

    def digest(of: Cameras) -> str:
        arrays = b"".join(array.tobytes() for array in (of.world_from_camera, of.intrinsics, of.world))
        return hashlib.sha256(arrays + repr((of.size, of.convention, of.near)).encode()).hexdigest()

    wanted = {
        "scene": fingerprint(job.scene),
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
        if any(path.name != SCRATCH for path in job.folder.iterdir()):
            raise ValueError(f"folder: {job.folder} is not empty, and holds no dataset of Myriad's")
    # Until a picture has been written there is nothing to mix up, so a call that failed can be put right.
    elif held != wanted and any(job.folder.glob("[!.]*/*")):
        changed = [key for key in wanted if held[key] != wanted[key]]
        raise ValueError(f"folder: {job.folder} holds a dataset that differs in its {' and '.join(changed)}")
    if held != wanted:
        (job.folder / "transforms.json").unlink(missing_ok=True)
        write_whole(record, json.dumps(wanted, indent=1).encode(), job.folder / SCRATCH)
    if not (job.folder / "transforms.json").exists():
        write_whole(job.folder / "transforms.json", _nerfstudio(cameras), job.folder / SCRATCH)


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
