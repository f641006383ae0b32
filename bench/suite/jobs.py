"""What the suite runs: scenes to build, and commands that measure them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Model:
    """An argument that stands for the file of this name, anywhere in the folder of models."""

    name: str


# A program, by its path or from the folder of programs, and its arguments. It runs in a scratch folder.
Command = tuple[str | Model, ...]


@dataclass(frozen=True)
class Scene:
    name: str
    arguments: Command  # that name it to `myriad`
    build: Command = ()  # for a scene that `myriad` does not build by itself
    is_asset: bool = True


@dataclass(frozen=True)
class Job:
    name: str  # GROUP/WHAT
    command: Command
    scene: Scene | None = None
    parse: Callable[[str], Any] = json.loads
    is_timed: bool = True  # if so, nothing else runs meanwhile
    before: Command = ()  # makes a file that it needs
    rehearsal: Command = ()  # compiles its shaders beforehand
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def group(self) -> str:
        return self.name.partition("/")[0]


@dataclass(frozen=True)
class Sizes:
    """How large each benchmark is. The defaults are those of the published figures."""

    view: str = "1920x1080"
    large_view: str = "3840x2160"
    phone_view: str = "1280x720"
    picture: str = "1600x900"
    small_picture: str = "640x360"
    frames: int = 128
    ordinary_frames: int = 8
    flight_frames: int = 1280
    truth_error: float | None = 0.1  # pixels; with none, no picture is compared
    scans_a_side: int = 64
    million_a_side: int = 1000
    models_a_side: int = 32
    city: float = 32
    shore: float = 1
    mechs: float = 1
    mech_count: int = 200
    hangar: float = 1
    forest: float = 1
    box_level: int = 20


SIZES = {
    "full": Sizes(),
    # For a CPU, which would take hours over the others.
    "reduced": Sizes(
        view="1280x720",
        large_view="1920x1080",
        frames=5,
        ordinary_frames=5,
        flight_frames=40,
        truth_error=None,
        scans_a_side=32,
        million_a_side=200,
        models_a_side=8,
        city=1,
        shore=0.06,
        forest=0.05,
    ),
    # Only to see that everything runs.
    "smoke": Sizes(
        view="192x108",
        large_view="256x144",
        phone_view="128x72",
        picture="192x108",
        small_picture="96x54",
        frames=2,
        ordinary_frames=1,
        flight_frames=4,
        truth_error=0.5,
        scans_a_side=2,
        million_a_side=8,
        models_a_side=3,
        city=0.01,
        shore=0.01,
        mechs=0.01,
        mech_count=4,
        hangar=0.01,
        forest=0.01,
        box_level=1,
    ),
}
