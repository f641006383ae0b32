"""A file of results: for each job by name, its `device`, `command` and `seconds`, and an `output` or an `error`."""

import json
import threading
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def replace_file(path: Path, text: str) -> None:
    temporary = path.with_name(f"{path.name}.tmp")
    temporary.write_text(text, encoding="utf-8")
    temporary.replace(path)


class Results:
    """Starts with what the file holds, if there is one. Any thread may add to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.records: dict[str, Record] = {}
        self._lock = threading.Lock()
        if path.exists():
            try:
                self.records = json.loads(path.read_text(encoding="utf-8"))
            except ValueError as error:
                raise ValueError(f"{path}: {error}") from error

    def add(self, name: str, record: Record) -> None:
        """Writes the whole file at once, so that a run which is cut short loses nothing."""
        with self._lock:
            self.records[name] = record
            lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(self.records.items())]
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, "{\n" + ",\n".join(lines) + "\n}\n")

    def has(self, name: str) -> bool:
        return "output" in self.records.get(name, {})

    def output(self, name: str) -> Any:
        return self.records[name]["output"]

    def views(self, name: str) -> list[Record]:
        """What `myriad bench` found of each camera; none if the job did not run."""
        output = self.output(name) if self.has(name) else []
        return output if isinstance(output, list) else [output]

    def names(self, group: str) -> list[str]:
        return [name for name in self.records if name.startswith(f"{group}/") and self.has(name)]
