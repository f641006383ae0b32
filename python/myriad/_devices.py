"""Which devices there are, and the ones that are open."""

import contextlib
import functools
import os
import weakref
from dataclasses import dataclass
from pathlib import Path

from myriad import _myriad

_KINDS = ("discrete GPU", "integrated GPU", "virtual GPU", "other", "CPU")
_open: weakref.WeakValueDictionary[tuple[int, bool, bool], _myriad.Device] = weakref.WeakValueDictionary()


@dataclass(frozen=True)
class Device:
    """Something that can draw."""

    index: int
    """Its number, as `myriad devices` prints it."""
    name: str
    kind: str
    """One of "discrete GPU", "integrated GPU", "virtual GPU", "other" and "CPU"."""
    lacks: str
    """Why it cannot be used; empty if it can."""
    memory_bytes: int
    cuda: int | None
    """CUDA's number for it, if CUDA can see it."""


def offer_lavapipe() -> None:
    """Tells Vulkan's loader of the driver for the CPU that a wheel carries."""
    manifest = Path(__file__).parent / "libs/lavapipe.json"
    known = os.environ.get("VK_ADD_DRIVER_FILES", "").split(os.pathsep)
    if manifest.exists() and str(manifest) not in known:
        os.environ["VK_ADD_DRIVER_FILES"] = os.pathsep.join([*filter(None, known), str(manifest)])


@functools.cache
def _listed(with_cpu: bool) -> tuple[Device, ...]:
    """Lavapipe is large, so it is loaded only if it is wanted, or there is nothing else."""

    def ask() -> tuple[Device, ...]:
        found = enumerate(_myriad.devices())
        return tuple(Device(i, name, _KINDS[kind], lacks, size, cuda) for i, (name, kind, lacks, size, cuda) in found)

    with contextlib.suppress(_myriad.Error):
        found = ask()
        if any(not one.lacks and (one.kind == "CPU" or not with_cpu) for one in found):
            return found
    offer_lavapipe()
    return ask()


def devices() -> list[Device]:
    """Every Vulkan device, from the best. Lavapipe, which draws on the CPU, comes after the GPUs."""
    return list(_listed(with_cpu=True))


def choose(choice: int | str | Device | None) -> Device:
    """As `Scene` takes its `device`."""
    if isinstance(choice, Device):
        choice = choice.index
    if not isinstance(choice, int | str | None):
        raise TypeError(f"device: expected a number or a name, not {type(choice).__name__}")
    wanted = "" if choice is None else str(choice).lower()
    wanted = {"cuda": "cuda:0", "cpu": "llvmpipe", "lavapipe": "llvmpipe"}.get(wanted, wanted)

    def suits(one: Device) -> bool:
        if wanted.isdigit() and len(wanted) < 3:
            return int(wanted) == one.index
        return wanted in one.name.lower() or wanted == f"cuda:{one.cuda}"

    for with_cpu in (False, True):
        # Among several GPUs, a job's scheduler says which is ours by CUDA_VISIBLE_DEVICES.
        found = sorted(filter(suits, _listed(with_cpu)), key=lambda one: (bool(one.lacks), one.cuda != 0))
        if found and not found[0].lacks:
            return found[0]
    if found or not wanted:
        causes = "; ".join(one.lacks for one in found) or "install a driver for the GPU, or Mesa's lavapipe"
        raise _myriad.Error(f"no Vulkan device can be used: {causes}")
    raise ValueError(f"device: there is no {choice!r} among {[one.name for one in devices()]}")


def open_device(device: Device, cuda: bool, validate: bool) -> _myriad.Device:
    """Scenes share a device, and so its shaders."""
    key = (device.index, cuda, validate)
    return _open.get(key) or _open.setdefault(
        key, _myriad.Device(str(device.index), device.cuda if cuda else None, validate)
    )
