"""Myriad draws real scenes from thousands of cameras at once, for simulation and datasets.

    scene = myriad.Scene()
    scene.add("model.glb")
    out = scene.render(scene.frame(size=(640, 480)), outputs=("color", "depth"))
    numpy.asarray(out["depth"])

Lengths are metres, angles are radians, and +Y is up. `myriad.cluster` shares work among machines, with Dask.
"""

from myriad._arrays import Array, Pictures
from myriad._cameras import Cameras
from myriad._devices import Device, devices
from myriad._lighting import Environment, Light, Lighting
from myriad._models import BuildOptions, Mesh, Model, ModelWarning, build, export, info
from myriad._myriad import Error
from myriad._myriad import version as __version__
from myriad._objects import Objects
from myriad._scene import DetailWarning, Hits, Scene, Snapshot

__all__ = [
    "Array",
    "BuildOptions",
    "Cameras",
    "DetailWarning",
    "Device",
    "Environment",
    "Error",
    "Hits",
    "Light",
    "Lighting",
    "Mesh",
    "Model",
    "ModelWarning",
    "Objects",
    "Pictures",
    "Scene",
    "Snapshot",
    "__version__",
    "build",
    "devices",
    "export",
    "info",
]
