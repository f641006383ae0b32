"""How a picture is lit, and what lies behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from myriad import _checks, _myriad

Vector = Sequence[float]
Background = Vector | Literal["transparent"] | None
_USUAL = [tuple(round(one, 6) for one in vector) for vector in _myriad.default_lighting()]


@dataclass(frozen=True, kw_only=True)
class Lighting:
    """A sun and a sky. Colours are linear, and are what a white surface that faces the light sends back."""

    sun_direction: Vector = _USUAL[0]
    """Toward the sun; of any length."""
    sun_color: Vector = _USUAL[1]
    zenith_color: Vector = _USUAL[2]
    horizon_color: Vector = _USUAL[3]
    ground_color: Vector = _USUAL[4]
    exposure: float = 0.0
    """Each unit doubles the brightness."""

    def __post_init__(self) -> None:
        for name in ("sun_direction", "sun_color", "zenith_color", "horizon_color", "ground_color"):
            least = -1e18 if name == "sun_direction" else 0.0
            object.__setattr__(self, name, tuple(_checks.vector(getattr(self, name), name, 3, least, 1e18)))
        object.__setattr__(self, "exposure", _checks.number(self.exposure, "exposure", -64, 64))
        if max(map(abs, self.sun_direction)) < 1e-18:
            raise ValueError("sun_direction: it has no length")


def describe(lighting: Lighting, background: Background) -> tuple[list[Vector], float, int]:
    """The last three arguments of the module's RenderOptions."""
    kind, color = 0, [0.0, 0.0, 0.0]
    if isinstance(background, str):
        if background != "transparent":
            raise ValueError(f"background: expected 'transparent' or three numbers, not {background!r}")
        kind = 2
    elif background is not None:
        srgb = _checks.vector(background, "background", 3, 0, 1)
        kind, color = 1, [min(((one + 0.055) / 1.055) ** 2.4, 1.0) if one > 0.04045 else one / 12.92 for one in srgb]
    lights = [lighting.sun_color, lighting.zenith_color, lighting.horizon_color, lighting.ground_color]
    return [lighting.sun_direction, *lights, color], lighting.exposure, kind
