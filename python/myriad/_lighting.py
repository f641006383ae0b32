"""How a picture is lit, and what lies behind it."""

import functools
import hashlib
import math
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from myriad import _checks, _myriad
from myriad._checks import FilePath

Vector = Sequence[float]
Background = Vector | Literal["transparent"] | None
_VECTORS, _SUN_RADIUS = _myriad.default_lighting()
_USUAL = [tuple(round(one, 6) for one in vector) for vector in _VECTORS]
_KINDS = ("directional", "point", "spot")
_MOST = 1e18


class Environment:
    """The light from all around, as an equirectangular image: its top is +Y, its middle +X, and right of that is +Z.

    It never changes. A scene filters it when it first draws with it, and keeps that for as long as this lives.

    Args:
        source: A Radiance (.hdr) or OpenEXR file, or linear colours of shape (H, W, 3). A white surface in even light
            sends back the same. A channel that is negative or not finite counts as zero.
    """

    def __init__(self, source: FilePath | ArrayLike) -> None:
        if isinstance(source, str | os.PathLike):
            self._native = _myriad.Environment(_checks.existing(source, "source"))
            return
        texels = _checks.ending_in(_checks.as_array(source, "source"), "source", (3,))
        if texels.ndim != 3 or not all(0 < side <= _checks.MOST_SIDE for side in texels.shape):
            raise ValueError(f"source: expected (H, W, 3) with sides from 1 to 16384, not {texels.shape}")
        with np.errstate(over="ignore"):
            self._native = _myriad.Environment(np.ascontiguousarray(texels, np.float32))

    @property
    def texels(self) -> NDArray[np.float32]:
        """Of shape (H, W, 3), and read-only."""
        return self._native.texels()

    @functools.cached_property
    def _digest(self) -> str:
        return hashlib.sha256(self.texels.data).hexdigest()[:16]

    def __reduce__(self) -> tuple[object, ...]:
        return Environment, (self.texels,)

    def __repr__(self) -> str:
        # A dataset knows its options by this.
        height, width, _ = self.texels.shape
        return f"<myriad.Environment: {width}x{height}, {self._digest}>"


@dataclass(frozen=True, kw_only=True)
class Lighting:
    """A sun, and a sky or an environment. Colours are linear: what a white surface that faces the light sends back."""

    sun_direction: Vector | None = None
    """Toward the sun; of any length. With an environment there is no sun, unless this or its colour is given."""
    sun_color: Vector | None = None
    sun_radius: float = round(_SUN_RADIUS, 6)
    """In radians, up to 0.5, for soft shadows."""
    zenith_color: Vector = _USUAL[2]
    horizon_color: Vector = _USUAL[3]
    ground_color: Vector = _USUAL[4]
    environment: Environment | None = None
    """It takes the place of the sky's three colours, as light and as the background."""
    environment_rotation: float = 0.0
    """About +Y, anticlockwise from above."""
    environment_intensity: float = 1.0
    occlusion_radius: float | None = None
    """The metres within which surfaces occlude each other. By default a twelfth of the view's height."""
    exposure: float = 0.0
    """Each unit doubles the brightness."""

    def __post_init__(self) -> None:
        if self.environment is not None:
            _checks.instance(self.environment, "environment", Environment)
        if self.sun_color is None:
            has_sun = self.environment is None or self.sun_direction is not None
            object.__setattr__(self, "sun_color", _USUAL[1] if has_sun else (0.0, 0.0, 0.0))
        if self.sun_direction is None:
            object.__setattr__(self, "sun_direction", _USUAL[0])
        _check_direction(self, "sun_direction")
        for name in ("sun_color", "zenith_color", "horizon_color", "ground_color"):
            _check_vector(self, name, 0.0)
        _check_number(self, "sun_radius", 0, 0.5)
        _check_number(self, "environment_rotation", -1e6, 1e6)
        _check_number(self, "environment_intensity", 0, _MOST)
        if self.occlusion_radius is not None:
            _check_number(self, "occlusion_radius", 1e-9, 1e9)
        _check_number(self, "exposure", -64, 64)


@dataclass(frozen=True)
class Light:
    """A light for `Scene.add`, as in glTF's KHR_lights_punctual. A lux makes a white surface send back 1 / pi."""

    kind: Literal["point", "spot", "directional"]
    _: KW_ONLY
    intensity: float
    """Lux if it is directional, and otherwise candela."""
    color: Vector = (1.0, 1.0, 1.0)
    """Linear."""
    position: Vector = (0.0, 0.0, 0.0)
    """Before the transform that the scene gives it, like the direction."""
    direction: Vector = (0.0, 0.0, -1.0)
    """In which it shines; of any length."""
    range: float | None = None
    """In metres, beyond which it gives no light. One with none costs time at every pixel."""
    inner_cone_angle: float = 0.0
    """From a spot's axis to where it starts to fade."""
    outer_cone_angle: float = math.pi / 4
    """From a spot's axis to where it ends, up to a right angle."""
    radius: float = 0.0
    """In metres. Nothing nearer casts a shadow, and a larger one gives softer ones."""
    shadow: bool = True
    """Whether a point or a spot has one, in pictures with shadows. A directional light never does."""

    def __post_init__(self) -> None:
        if not isinstance(self.kind, str) or self.kind not in _KINDS:
            raise ValueError(f"kind: expected one of {list(_KINDS)}, not {self.kind!r}")
        _check_vector(self, "color", 0.0)
        _check_vector(self, "position", -_MOST)
        _check_direction(self, "direction")
        for name in ("intensity", "radius"):
            _check_number(self, name, 0, _MOST)
        if self.range is not None:
            _check_number(self, "range", 1e-9, _MOST)
        for name in ("inner_cone_angle", "outer_cone_angle"):
            _check_number(self, name, 0, math.pi / 2)
        if np.float32(self.inner_cone_angle) >= np.float32(self.outer_cone_angle):
            raise ValueError(
                f"inner_cone_angle: it must be less than outer_cone_angle, which is {self.outer_cone_angle:g}"
            )
        object.__setattr__(self, "shadow", _checks.flag(self.shadow, "shadow"))

    def _native(self) -> _myriad.Light:
        back = -np.array(self.direction) / np.linalg.norm(self.direction)
        right = np.cross(np.eye(3)[np.argmin(np.abs(back))], back)
        right /= np.linalg.norm(right)
        pose = np.eye(4)
        pose[:3] = np.stack([right, np.cross(back, right), back, np.array(self.position)], axis=-1)
        return _myriad.Light(
            _KINDS.index(self.kind),
            self.color,
            self.intensity,
            self.range or 0.0,
            (self.inner_cone_angle, self.outer_cone_angle),
            self.radius,
            self.shadow,
            pose.ravel().tolist(),
        )


def describe(lighting: Lighting, background: Background, options: _myriad.RenderOptions) -> None:
    kind, color = 0, [0.0, 0.0, 0.0]
    if isinstance(background, str):
        if background != "transparent":
            raise ValueError(f"background: expected 'transparent' or three numbers, not {background!r}")
        kind = 2
    elif background is not None:
        srgb = _checks.vector(background, "background", 3, 0, 1)
        kind, color = 1, [min(((one + 0.055) / 1.055) ** 2.4, 1.0) if one > 0.04045 else one / 12.92 for one in srgb]
    sun = [lighting.sun_direction or (), lighting.sun_color or ()]
    vectors = [*sun, lighting.zenith_color, lighting.horizon_color, lighting.ground_color, color]
    options.set_lighting(vectors, lighting.exposure, kind, lighting.sun_radius, lighting.occlusion_radius or 0.0)
    if lighting.environment is not None:
        options.set_environment(
            lighting.environment._native, lighting.environment_rotation, lighting.environment_intensity
        )


def _check_number(owner: Lighting | Light, name: str, least: float, most: float) -> None:
    object.__setattr__(owner, name, _checks.number(getattr(owner, name), name, least, most))


def _check_vector(owner: Lighting | Light, name: str, least: float) -> None:
    object.__setattr__(owner, name, tuple(_checks.vector(getattr(owner, name), name, 3, least, _MOST)))


def _check_direction(owner: Lighting | Light, name: str) -> None:
    _check_vector(owner, name, -_MOST)
    if max(map(abs, getattr(owner, name))) < 1 / _MOST:
        raise ValueError(f"{name}: it has no length")
