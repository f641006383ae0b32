"""Runs jobs. Builds, rehearsals and all that is not timed share the machine; then each timed job has it alone."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from jobs import Command, Job, Model, Scene
from results import Record, Results


class JobError(Exception):
    pass


@dataclass(frozen=True)
class Device:
    number: str
    name: str
    is_cpu: bool


@dataclass
class Runner:
    programs: Path
    models: Path | None
    scratch: Path
    results: Results
    device: Device
    sizes: str
    timeout_seconds: float
    failures: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)

    def run_all(self, jobs: list[Job]) -> None:
        self.prepare(jobs)
        for job in jobs:
            if job.is_timed:
                self.run(job)

    def prepare(self, jobs: list[Job]) -> None:
        workers = max((os.cpu_count() or 1) // 2, 1)
        with ThreadPoolExecutor(workers) as builders, ThreadPoolExecutor(workers) as drawers:
            scenes = dict.fromkeys(job.scene for job in jobs if job.scene)
            built = {scene: builders.submit(self.build, scene) for scene in scenes}
            # A CPU compiles little, and a rehearsal would cost it as much as the job.
            rehearsals = {} if self.device.is_cpu else {job.rehearsal: job for job in jobs if job.rehearsal}
            waiting: list[tuple[Callable[[Job], None], Job]] = [(self.run, job) for job in jobs if not job.is_timed]
            waiting += [(self.rehearse, job) for job in rehearsals.values()]
            drawn: list[Future[None]] = []
            while waiting:
                for action, job in [item for item in waiting if not item[1].scene or built[item[1].scene].done()]:
                    waiting.remove((action, job))
                    drawn.append(drawers.submit(action, job))
                time.sleep(0.1)
            for future in (*built.values(), *drawn):
                future.result()

    def build(self, scene: Scene) -> None:
        if scene.is_asset:
            self.run(Job(f"scene/{scene.name}", ("myriad", "info", *scene.arguments, "--json"), before=scene.build))

    def rehearse(self, job: Job) -> None:
        with suppress(JobError):  # the job itself will say what is wrong
            self.execute(job.rehearsal, {})

    def run(self, job: Job) -> None:
        shown = " ".join(word.name if isinstance(word, Model) else word for word in job.command)
        record: Record = {
            "device": self.device.name,
            "on_cpu": self.device.is_cpu,
            "sizes": self.sizes,
            "command": shown,
        }
        start = time.monotonic()
        try:
            if job.scene and f"scene/{job.scene.name}" in self.failures:
                raise JobError(f"its scene, {job.scene.name}, could not be built")
            if job.before:
                self.execute(job.before, {})
            record["output"] = job.parse(self.execute(job.command, job.environment))
        except (JobError, ValueError) as error:
            record["error"] = str(error)
            self.failures.append(job.name)
        record["seconds"] = round(time.monotonic() - start, 3)
        self.results.add(job.name, record)
        outcome = f"failed: {record['error']}" if "error" in record else f"{record['seconds']:.1f} s"
        sys.stderr.write(f"{time.monotonic() - self.started:4.0f} s  {job.name}: {outcome}\n")

    def execute(self, command: Command, environment: Mapping[str, str]) -> str:
        program, *arguments = (self.find_model(word) if isinstance(word, Model) else word for word in command)
        try:
            done = subprocess.run(
                [self.programs / program, *arguments],
                cwd=self.scratch,
                env=os.environ | dict(environment),
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self.timeout_seconds,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise JobError(f"{program} took more than {self.timeout_seconds:g} seconds") from error
        except OSError as error:
            raise JobError(str(error)) from error
        if done.returncode != 0:
            raise JobError(f"status {done.returncode}: " + " ".join(done.stderr.strip().splitlines()[-2:]))
        return done.stdout

    def find_model(self, model: Model) -> str:
        found = sorted(self.models.rglob(model.name)) if self.models else []
        if not found:
            raise JobError(f"{model.name}: give --models a folder that holds it")
        return str(found[0])
