"""A scene: its objects, and the pictures and rays that see them."""

import atexit
import json
import math
import os
import warnings
import weakref
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from myriad import _checks, _devices, _lighting, _myriad
from myriad._arrays import OUTPUTS, Array, Pictures
from myriad._cameras import USUAL_FOV, Cameras, check_fov
from myriad._checks import FilePath, Progress
from myriad._lighting import Background, Light, Lighting
from myriad._models import Model, Source, is_demo
from myriad._objects import ManyObjects, Objects, handles_of

Livery = FilePath | Mapping[str, Any] | None

_NONE = 2**32 - 1
_ID, _WORLD, _VISIBLE, _VARIANT = range(4)
_USUAL_LIGHTING = Lighting()
_scenes: "weakref.WeakSet[Scene]" = weakref.WeakSet()


class DetailWarning(UserWarning):
    """A scene's budget could not hold all the detail that even one view, or some rays, asked for."""


@dataclass(frozen=True)
class Snapshot:
    """A moment that motion is measured from, as `Scene.snapshot` gives it."""

    cameras: Cameras | None
    _scene: _myriad.Scene
    _native: _myriad.Snapshot


@dataclass(frozen=True)
class Hits:
    """What rays met. Each array has the rays' shape, and vectors have one more axis of 3."""

    distance: NDArray[np.float32]
    """In metres; infinite for a miss."""
    position: NDArray[np.float32]
    """In the world; 0 for a miss, like the normal and the id."""
    normal: NDArray[np.float32]
    """Of the triangle, on the side that the ray came from."""
    id: NDArray[np.int32]
    material: NDArray[np.int32]
    """Its place in the model's `materials`; -1 for a miss."""


class Scene:
    """Objects on a device, and all that draws them. Threads may share it, and take turns.

    Args:
        device: A number or part of a name from `devices`, "cuda:1" or "cpu". By default the best GPU, else lavapipe.
        cuda: Whether pictures stay on the GPU, for CUDA. By default they do where they can.
        budget_mib: All the GPU memory for geometry. By default 286 to 1,024, by the size of the GPU.
        texture_budget_mib: The most for textures, with the same default.
        max_instances: An object takes one for each of its meshes. By default one for each 2 KiB of the budget.
        validate: Runs under Vulkan's validation layers, and raises an `Error` if they complain.

    Where a method takes objects and an array of values, one value may stand for all, by NumPy's broadcasting. A call
    that is refused changes nothing.
    """

    def __init__(
        self,
        device: int | str | _devices.Device | None = None,
        *,
        cuda: bool | None = None,
        budget_mib: float | None = None,
        texture_budget_mib: float | None = None,
        max_instances: int | None = None,
        validate: bool = False,
    ) -> None:
        budgets = [
            0 if given is None else int(_checks.number(given, name, 1, 1e6) * 2**20)
            for name, given in (("budget_mib", budget_mib), ("texture_budget_mib", texture_budget_mib))
        ]
        instances = 0 if max_instances is None else _checks.count(max_instances, "max_instances", 1, 2**30)
        self.device = _devices.choose(device)
        """What it draws on."""
        cuda = self.device.cuda is not None if cuda is None else _checks.flag(cuda, "cuda")
        if cuda and self.device.cuda is None:
            raise ValueError(f"cuda: CUDA cannot see {self.device.name}")
        opened = _devices.open_device(self.device, cuda, _checks.flag(validate, "validate"))
        self._native = _myriad.Scene(opened, budgets[0], budgets[1], instances)
        self._opened: _myriad.Device | None = opened
        self._keeps_results = cuda
        self._process = os.getpid()
        self._models: dict[int, Model] = {}  # by handle; a light has none
        self._files: weakref.WeakValueDictionary[object, Model] = weakref.WeakValueDictionary()
        _scenes.add(self)

    def add(
        self,
        source: Source | Model | Light,
        transform: ArrayLike | None = None,
        *,
        id: ArrayLike | None = None,
        world: ArrayLike = 0,
        lights: bool = True,
        light_scale: float | None = None,
    ) -> Objects:
        """Adds a model or a light once, or once for each of an array of transforms, ids or worlds.

        A model's copies share their memory. A light can be moved, hidden, taken to another world and removed.

        Args:
            source: A model file, a .myr, a demo such as "demo:valley", a `Mesh`, (positions, triangles), or a
                `Light`. For options or progress, make a `Model` of it first.
            transform: From the model to the world, of shape (..., 4, 4) or (..., 3, 4). It may scale, shear and mirror.
            id: What the output "id" shows for it, from 1. Objects may share one. By default they count up from 1.
            world: Only the cameras and rays of this world see it. World 0 is part of every world.
            lights: Whether a model's own lights come with it. They follow the object and its pose.
            light_scale: Multiplies those. By default they are brought near the strength of the usual sun, as on the
                command line; 1 takes them as the file has them.
        """
        transforms = np.eye(4) if transform is None else _checks.matrices(transform, "transform")
        ids = np.zeros((), np.uint32) if id is None else _checks.whole(id, "id", 1)
        worlds = _checks.whole(world, "world")
        shape = _checks.common_shape(transform=transforms.shape[:-2], id=ids.shape, world=worlds.shape)
        transforms = _checks.spread(transforms, "transform", shape, (4, 4))
        worlds = _checks.spread(worlds, "world", shape)
        lights = _checks.flag(lights, "lights")
        scale = None if light_scale is None else _checks.number(light_scale, "light_scale", 0, 1e18)
        if isinstance(source, Light):
            if id is not None:
                raise ValueError("id: a light has none")
            first = self._native.add_light(source._native(), transforms, worlds)
        else:
            model = self._model_of(source)
            ids = _checks.spread(ids, "id", shape)
            first = self._native.add(model._native, lights, scale, transforms, ids, worlds)
            self._models.update(dict.fromkeys(range(first, first + math.prod(shape)), model))
        return Objects(self._native, np.arange(first, first + math.prod(shape), dtype=np.uint64).reshape(shape))

    def remove(self, objects: ManyObjects) -> None:
        """Takes objects out for good. A model's memory goes with its last object."""
        handles = handles_of(objects, self._native).ravel()
        self._native.remove(handles)
        for handle in handles.tolist():
            self._models.pop(handle, None)

    def move(self, objects: ManyObjects, transforms: ArrayLike) -> None:
        """Gives objects new transforms from their models to the world, of shape (..., 4, 4) or (..., 3, 4)."""
        handles = handles_of(objects, self._native)
        matrices = _checks.spread(_checks.matrices(transforms, "transforms"), "transforms", handles.shape, (4, 4))
        self._native.move(handles.ravel(), matrices)

    def set_visible(self, objects: ManyObjects, visible: ArrayLike) -> None:
        """Shows or hides objects, for cameras, shadows and rays alike."""
        self._label(objects, _VISIBLE, "visible", _checks.as_array(visible, "visible", "biu") != 0)

    def set_id(self, objects: ManyObjects, id: ArrayLike) -> None:
        """Changes what the output "id" shows for objects."""
        self._label(objects, _ID, "id", _checks.whole(id, "id", 1))

    def set_world(self, objects: ManyObjects, world: ArrayLike) -> None:
        """Takes objects to other worlds."""
        self._label(objects, _WORLD, "world", _checks.whole(world, "world"))

    def set_variant(self, objects: ManyObjects, variant: str | ArrayLike | None) -> None:
        """Gives objects other looks. `variant` holds names or numbers from `Model.variants`; None is the usual look."""
        handles = handles_of(objects, self._native)
        places = np.zeros(handles.shape, np.uint32)
        if variant is not None:
            given = _checks.spread(_checks.as_array(variant, "variant", "iuU"), "variant", handles.shape)
            wanted = list(zip(self._models_of(handles), given.ravel().tolist(), strict=True))
            numbers = {one: _variant_number(*one) for one in set(wanted)}
            places.flat = [numbers[one] + 1 for one in wanted]
        self._label(objects, _VARIANT, "variant", places)

    def play(self, objects: ManyObjects, clip: str | ArrayLike | None, time: ArrayLike = 0.0) -> None:
        """Poses objects as their clips have them, so many seconds in. Past its end, a clip starts again.

        `clip` holds names or numbers from `Model.clips`. None is the rest pose, or what a demo does by itself.
        """
        handles = handles_of(objects, self._native)
        times = _checks.finite(time, "time")
        if (times < 0).any():
            raise ValueError("time: it cannot be negative")
        if clip is None:
            clips = np.full(handles.shape, _NONE, np.uint32)
        elif _checks.as_array(clip, "clip", "iuU").dtype.kind == "U":
            names = _checks.spread(np.asarray(clip), "clip", handles.shape).ravel().tolist()
            wanted = list(zip(self._models_of(handles), names, strict=True))
            numbers = {(model, name): _clip_number(model, name) for model, name in set(wanted)}
            clips = np.array([numbers[one] for one in wanted], np.uint32)
        else:
            clips = _checks.spread(_checks.whole(clip, "clip"), "clip", handles.shape)
        self._native.play(handles.ravel(), clips, _checks.spread(times, "time", handles.shape))

    def pose(self, objects: ManyObjects, joints: ArrayLike, morph_weights: ArrayLike | None = None) -> None:
        """Poses objects from a matrix for each joint, which is to say each node, of their model.

        Args:
            objects: Their models have as many joints as each other.
            joints: From each joint to the model's space, of shape (..., J, 4, 4), like `Model.rest_pose`.
            morph_weights: Of shape (..., M). By default they are `Model.rest_weights`.
        """
        handles = handles_of(objects, self._native)
        matrices = _checks.matrices(joints, "joints")
        if matrices.ndim < 3:
            raise ValueError(f"joints: expected a shape of (..., J, 4, 4), not {matrices.shape}")
        if morph_weights is None:
            weights = np.concatenate([[], *(model.rest_weights for model in self._models_of(handles))])
        else:
            given = np.atleast_1d(_checks.finite(morph_weights, "morph_weights"))
            weights = _checks.spread(given, "morph_weights", handles.shape, given.shape[-1:])
        matrices = _checks.spread(matrices, "joints", handles.shape, matrices.shape[-3:])
        self._native.set_joints(handles.ravel(), matrices, weights.astype(np.float32))

    def paint(self, objects: ManyObjects, liveries: Livery | Sequence[Livery], choice: ArrayLike | None = None) -> None:
        """Repaints objects. A livery is the path of its JSON, or that as a dict; None strips the paint.

        Given several, each object wears the one that `choice` numbers for it, or else they are worn in turn.
        """
        handles = handles_of(objects, self._native)
        wardrobe = list(liveries) if isinstance(liveries, list | tuple) else [liveries]
        if not wardrobe:
            raise ValueError("liveries: there are none")
        if choice is None:
            choice = np.arange(handles.size).reshape(handles.shape) % len(wardrobe)
        choices = _checks.spread(_checks.whole(choice, "choice", 0, len(wardrobe) - 1), "choice", handles.shape)
        sources = [_livery_source(one, f"liveries[{i}]") for i, one in enumerate(wardrobe) if one is not None]
        is_paint = np.array([one is not None for one in wardrobe])
        places = np.where(is_paint, np.cumsum(is_paint) - 1, _NONE).astype(np.uint32)
        self._native.paint(handles.ravel(), sources, places[choices])

    @property
    def bounds(self) -> NDArray[np.float64]:
        """The least and the greatest corner of a box around all visible objects at rest; zero if there is none."""
        box = np.array(self._native.bounds())
        return box if (box[0] <= box[1]).all() else np.zeros((2, 3))

    @property
    def stats(self) -> dict[str, int]:
        """Counts of what it holds and has streamed, with keys of `myriad render --stats`, and "objects"."""
        return self._native.stats()

    def frame(
        self, size: tuple[int, int] = (640, 480), *, count: int = 1, fov: float = USUAL_FOV, world: ArrayLike = 0
    ) -> Cameras:
        """A camera that sees the whole scene from the front, or `count` of them evenly around it."""
        count = _checks.count(count, "count", 1, 10**8)
        box = self.bounds
        eye, near = _myriad.frame_box(
            box[0].tolist(), box[1].tolist(), check_fov(fov), _checks.picture_size(size), count > 1
        )
        center = box.mean(axis=0)
        x, y, z = eye - center
        turned = complex(z, x) * np.exp(2j * np.pi * np.arange(count) / count)
        eyes = center + np.stack([turned.imag, np.full(count, y), turned.real], axis=-1)
        return Cameras.look_at(eyes, center, size, fov=fov, world=world, near=max(near, 1e-9))

    def snapshot(self, cameras: Cameras | None = None) -> Snapshot:
        """Notes where all objects stand and how they are posed, and the cameras if they will move, for `since`."""
        if cameras is not None:
            _checks.instance(cameras, "cameras", Cameras)
        return Snapshot(cameras, self._native, self._native.snapshot())

    def render(
        self,
        cameras: Cameras,
        outputs: str | Iterable[str] = "color",
        *,
        samples: int = 1,
        shadows: bool = False,
        soft_shadows: bool = False,
        ambient_occlusion: bool = False,
        lighting: Lighting = _USUAL_LIGHTING,
        background: Background = None,
        pixel_error: float = 1.0,
        since: Snapshot | Cameras | None = None,
        wait: bool = True,
        progress: Progress | None = None,
    ) -> Pictures:
        """Draws a picture from each camera, in as few batches as memory allows.

        Args:
            cameras: Any number of them.
            outputs: Any of these. All but the colours are of the nearest opaque surface at each pixel's centre, and
                are 0 where there is none.

                - "color": (N, H, W, 4) of uint8; tone-mapped sRGB, and alpha.
                - "linear_color": (N, H, W, 4) of float32; linear light, multiplied by its alpha.
                - "depth": (N, H, W) of float32; metres along the view's axis.
                - "position", "normal": (N, H, W, 3) of float32, in the world.
                - "id": (N, H, W) of int32; the object's.
                - "material": (N, H, W) of int32; a place in `Model.materials`, or -1 where there is no surface.
                - "motion": (N, H, W, 2) of float32; optical flow, as the pixels, right and down, that the surface has
                  moved since `since`.
            samples: 1, or 4 to anti-alias the colours.
            shadows: Whether the sun, points and spots cast them. The sun's reach as far as the scene does, from any of
                the cameras.
            soft_shadows: Turns on shadows that are sharp at their caster's foot, and soften with distance.
            ambient_occlusion: Whether corners and creases get less of the light of the sky or the environment.
            lighting: The sun, the sky or the environment, and the exposure.
            background: An sRGB colour from 0 to 1, or "transparent", in place of the sky or the environment. That still
                lights the scene.
            pixel_error: How far a drawn surface may be from the source, in pixels; 0 is full detail.
            since: The earlier moment of "motion": a `snapshot`, or just the cameras if nothing else has moved.
            wait: Returns only once every view has its detail, so that the same call gives the same arrays. If False,
                it draws what has arrived, and later calls get more.
            progress: Hears how much is done, from 0 to 1.
        """
        width, height = _checks.instance(cameras, "cameras", Cameras).size
        names = check_outputs(outputs)
        if _checks.count(samples, "samples", 1, 4) not in (1, 4):
            raise ValueError(f"samples: expected 1 or 4, not {samples}")
        asked = max(_checks.number(pixel_error, "pixel_error", 0, 1e9), 1e-6)
        soft_shadows = _checks.flag(soft_shadows, "soft_shadows")
        options = _myriad.RenderOptions(
            samples,
            _checks.flag(shadows, "shadows") or soft_shadows,
            soft_shadows,
            _checks.flag(ambient_occlusion, "ambient_occlusion"),
            asked,
            _checks.flag(wait, "wait"),
        )
        _lighting.describe(_checks.instance(lighting, "lighting", Lighting), background, options)
        earlier, objects = self._moment(since, "motion" in names)
        on = self._opened if self._keeps_results else None
        arrays = {name: Array(name, (len(cameras), height, width), on) for name in names}
        memory = {name: array._writable() for name, array in arrays.items()}
        frames, reached, lacks_tiles = self._native.render(
            cameras._native, memory, on, options, earlier, objects, _checks.reporter(progress)
        )
        if wait and reached > 1.001 * asked:
            warnings.warn(f"the error rose to {reached:.3g} pixels; raise budget_mib", DetailWarning, stacklevel=2)
        if lacks_tiles:
            warnings.warn("textures are blurrier than asked; raise texture_budget_mib", DetailWarning, stacklevel=2)
        if progress is not None:
            progress(1.0)
        return Pictures(arrays, frames, reached)

    def cast_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        max_distance: float = math.inf,
        world: ArrayLike = 0,
        ignore: ArrayLike = 0,
    ) -> Hits:
        """Casts rays at the scene's full detail, as a lidar does. They hit both sides of a triangle, and glass too.

        Args:
            origins: Of shape (..., 3).
            directions: Of shape (..., 3), and of any length.
            max_distance: In metres.
            world: Each hits the objects of its world, and those of world 0.
            ignore: Each passes through objects with this id: the sensor's own body, say.
        """
        starts, ways = _checks.finite(origins, "origins", (3,)), _checks.finite(directions, "directions", (3,))
        worlds, ignored = _checks.whole(world, "world"), _checks.whole(ignore, "ignore")
        shape = _checks.common_shape(
            origins=starts.shape[:-1], directions=ways.shape[:-1], world=worlds.shape, ignore=ignored.shape
        )
        floats = [np.empty(shape + tail, np.float32) for tail in ((), (3,), (3,))]
        hits = Hits(floats[0], floats[1], floats[2], np.empty(shape, np.int32), np.empty(shape, np.int32))
        coarse = self._native.cast_rays(
            _checks.spread(starts, "origins", shape, (3,)),
            _checks.spread(ways, "directions", shape, (3,)),
            _checks.spread(worlds, "world", shape),
            _checks.spread(ignored, "ignore", shape),
            _checks.number(max_distance, "max_distance", 1e-6),
            hits.distance,
            hits.position,
            hits.normal,
            hits.id.view(np.uint32),
            hits.material.view(np.uint32),
        )
        if coarse > 0:
            warnings.warn(f"{coarse} rays met less than full detail; raise budget_mib", DetailWarning, stacklevel=2)
        return hits

    def close(self) -> None:
        """Frees its memory now. Its results stay valid; any other use of it is then a ValueError."""
        if self._process == os.getpid():
            self._native.close()
            self._opened = None
            self._models.clear()

    def __enter__(self) -> "Scene":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = "closed" if self._opened is None else f"{len(self._models)} objects"
        return f"<myriad.Scene: {state}, on {self.device.name}>"

    def _model_of(self, source: Source | Model) -> Model:
        if isinstance(source, Model):
            return source
        self._native.stats()  # A scene that is closed says so before a long build.
        if not isinstance(source, str | os.PathLike):
            return Model(source)
        key: object = source
        if not is_demo(source):
            file = Path(os.fsdecode(_checks.existing(source, "source")))
            key = (file.absolute(), file.stat().st_ino, file.stat().st_ctime_ns)
        model = self._files.get(key)
        if model is None or not model._is_current():
            self._files[key] = model = Model(source)
        return model

    def _models_of(self, handles: NDArray[np.uint64]) -> list[Model]:
        self._native.ids(handles.ravel())  # It names one that has been removed, or is a light.
        return [self._models[handle] for handle in handles.ravel().tolist()]

    def _label(self, objects: ManyObjects, label: int, name: str, values: NDArray[Any]) -> None:
        handles = handles_of(objects, self._native)
        self._native.set_labels(handles.ravel(), label, _checks.spread(values, name, handles.shape).astype(np.uint32))

    def _moment(
        self, since: Snapshot | Cameras | None, is_needed: bool
    ) -> tuple[_myriad.Cameras | None, _myriad.Snapshot | None]:
        if since is None:
            if is_needed:
                raise ValueError("since: motion needs an earlier moment; give scene.snapshot(cameras) from then")
            return None, None
        if isinstance(since, Cameras):
            return since._native, None
        if _checks.instance(since, "since", Snapshot)._scene is not self._native:
            raise ValueError("since: it is a snapshot of another scene")
        return None if since.cameras is None else since.cameras._native, since._native


def check_outputs(outputs: str | Iterable[str]) -> list[str]:
    names = list(outputs) if isinstance(outputs, Iterable) and not isinstance(outputs, str) else [outputs]
    if not names:
        raise ValueError("outputs: there are none")
    for name in names:
        if not isinstance(name, str) or name not in OUTPUTS:
            raise ValueError(f"outputs: expected some of {list(OUTPUTS)}, not {name!r}")
    return list(dict.fromkeys(names))


def _clip_number(model: Model, name: str) -> int:
    names = list(model.clips)
    if name not in names:
        raise ValueError(f"clip: {model._name} has no {name!r} among {names}")
    return names.index(name)


def _variant_number(model: Model, variant: str | int) -> int:
    names = model.variants
    if variant not in (names if isinstance(variant, str) else range(len(names))):
        raise ValueError(f"variant: {model._name} has no {variant!r} among {names}")
    return names.index(variant) if isinstance(variant, str) else variant


def _livery_source(livery: object, name: str) -> tuple[bytes, str]:
    """A dict's images are sought from the current folder."""
    if isinstance(livery, str | os.PathLike):
        return _checks.existing(livery, name), ""
    if not isinstance(livery, Mapping):
        raise TypeError(f"{name}: expected a path, a dict or None, not {type(livery).__name__}")

    def plain(value: object) -> object:
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        raise TypeError(f"{name}: JSON cannot hold a {type(value).__name__}")

    return name.encode(), json.dumps(dict(livery), default=plain)


@atexit.register
def _close_scenes() -> None:
    """A thread that is still drawing must not outlive the interpreter, and a device saves its shaders as it ends."""
    for scene in list(_scenes):
        scene.close()
    _myriad.spare_drivers_at_exit()
