"""Building many models, on a cluster."""

import dataclasses
import json
import os
import uuid
import warnings
from collections.abc import Iterable
from pathlib import Path

import distributed

from myriad import _checks, _myriad
from myriad._arrays import write_whole
from myriad._checks import FilePath, Progress
from myriad._models import USUAL_BUILD, BuildOptions, ModelWarning, build, stamp_of
from myriad._workers import SCRATCH, Said, count_cores, open_client, pass_on, run_tasks, scratch_in, turn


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
    with (
        scratch_in(top),
        open_client(client, lambda: min(len(tasks), max(count_cores() // 2, 1)), threads=1) as running,
    ):
        for index, outcome in run_tasks(running, job.build, tasks, progress):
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
                pass_on(outcome)
                library.built[model] = targets[model]
    return library


@dataclasses.dataclass(frozen=True)
class _LibraryJob:
    folder: Path
    options: BuildOptions

    def build(self, model: Path, target: Path) -> Said:
        partial = self.folder / SCRATCH / f"{uuid.uuid4().hex}.myr"
        with turn() as said:
            files = build(model, partial, self.options, progress=lambda _: None)
        record = self._record_of(target)
        for file in (target, record):
            file.parent.mkdir(parents=True, exist_ok=True)
        record.unlink(missing_ok=True)
        partial.replace(target)
        write_whole(record, json.dumps(self._recipe(model, files)).encode(), self.folder / SCRATCH)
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
