"""The least that each pass could cost on a card, and what a frame writes: both from counts."""

from dataclasses import dataclass

from results import Record

VISIBILITY_BYTES = 8  # a pixel
COLOR_BYTES = 4
PYRAMID_BYTES = 4 / 3  # a float for every four pixels, and the levels above
INSTANCE_BYTES = 64


@dataclass(frozen=True)
class Card:
    """Rates that small test programs reached. The H100 and the H200 have one processor, and differ in memory."""

    bytes_a_second: float
    step_seconds: float = 2.3e-6  # a dispatch and its barrier
    triangles_a_second: float = 197e9  # in compute, at half a pixel each
    pixels_a_second: float = 98e9


CARDS = {"H100": Card(3.0e12), "H200": Card(4.3e12)}


def card_of(view: Record) -> Card | None:
    return next((card for name, card in CARDS.items() if name in view["device"]), None)


def floor_ms(card: Card, name: str, view: Record) -> float:
    """The longer of the pass's dependent steps, and the work that it cannot avoid."""
    pixels = view["width"] * view["height"]
    moved_bytes = {
        "cull_early": view["instances"] * INSTANCE_BYTES,
        "clear": pixels * VISIBILITY_BYTES,
        "pyramid": pixels * (VISIBILITY_BYTES + PYRAMID_BYTES),
        "shade": pixels * (VISIBILITY_BYTES + COLOR_BYTES),
    }
    # Instances, trees and clusters each wait for the one before.
    steps = 3 if name == "cull_early" else 1
    seconds: list[float] = [steps * card.step_seconds, moved_bytes.get(name, 0) / card.bytes_a_second]
    if name == "raster_early":  # which draws everything, while the camera is still
        seconds.append(view["drawn_triangles"] / card.triangles_a_second)
        seconds.append(view["counts"]["covered_pixels"] / card.pixels_a_second)
    return 1000 * max(seconds)


def bytes_written(view: Record) -> float:
    """By a frame on the hardware path, if every fragment is written and nothing is compressed."""
    # The mobile tier clears attachments instead, and copies them to the visibility buffer after each phase.
    fills = 3 if view["tier"] == "mobile" else 1
    a_pixel = fills * VISIBILITY_BYTES + PYRAMID_BYTES + COLOR_BYTES
    fragments: int = view["counts"]["fragment_invocations"]
    return float(view["width"] * view["height"] * a_pixel + fragments * VISIBILITY_BYTES)
