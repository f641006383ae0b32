"""How many views a second Python gets: shaded, with colour and depth left on the device, and new cameras in each call.

Camera i stands up to 3 metres along +X from the eye, at 3 frac(0.618 i). It is turned by 2.4 i radians and a little
down, and has 60 degrees of view. The clock covers making the Cameras from arrays, any moves, and the render.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import myriad

WORLD_OBJECTS = 20
Step = Callable[[int], Callable[[], myriad.Pictures]]
"""Prepares the arrays of one call, and returns that call."""


def drawing(scene: myriad.Scene, aimed: myriad.Cameras) -> Callable[[], myriad.Pictures]:
    poses, lenses = aimed.world_from_camera.copy(), aimed.intrinsics.copy()
    return lambda: scene.render(myriad.Cameras(poses, lenses, aimed.size, world=aimed.world), ("color", "depth"))


def inside(scene: myriad.Scene, eye: list[float], size: int, views: int) -> Step:
    def step(call: int) -> Callable[[], myriad.Pictures]:
        i = np.arange(call * views, (call + 1) * views)
        eyes = np.add(eye, np.outer(3 * (0.618 * i % 1), [1, 0, 0]))
        ahead = np.stack([np.sin(2.4 * i), np.full(views, -0.1), -np.cos(2.4 * i)], axis=-1)
        return drawing(scene, myriad.Cameras.look_at(eyes, eyes + ahead, (size, size)))

    return step


def around(scene: myriad.Scene, size: int, views: int) -> Step:
    """They circle the scene, at its edge and twice its height, and look at its middle."""
    low, high = scene.bounds
    middle, radius = (low + high) / 2, math.hypot(*(high - low)[::2]) / 2

    def step(call: int) -> Callable[[], myriad.Pictures]:
        turn = 2.4 * np.arange(call * views, (call + 1) * views)
        eyes = middle + np.stack(
            [radius * np.sin(turn), np.full(views, 1.5 * (high - low)[1]), radius * np.cos(turn)], -1
        )
        return drawing(scene, myriad.Cameras.look_at(eyes, middle, (size, size)))

    return step


def worlds(scene: myriad.Scene, models: list[Path], size: int, count: int) -> Step:
    """Each has its own copies of the models, a quarter of a metre across, which tumble over a table that all share."""
    scene.add(([[-2, 0, -2], [-2, 0, 2], [2, 0, 2], [2, 0, -2]], [[0, 1, 2], [0, 2, 3]]))
    numbers = np.arange(1, count + 1)
    opened = [myriad.Model(model) for model in models]
    kinds = [opened[i % len(opened)] for i in range(WORLD_OBJECTS)]
    objects = [scene.add(kind, world=numbers) for kind in kinds]
    boxes = np.array([list(kind.info["bounds"].values()) for kind in kinds])
    fits = np.tile(np.eye(4), (WORLD_OBJECTS, 1, 1, 1))
    fits[:, 0, :3, 3] = -boxes.mean(axis=1)
    fits[:, 0, :3] *= 0.25 / np.ptp(boxes, axis=1).max(axis=1)[:, None, None]
    phases = np.random.default_rng(1).uniform(0, 2 * math.pi, (3, WORLD_OBJECTS, count))
    eyes = np.stack([1.6 * np.sin(numbers), np.ones(count), 1.6 * np.cos(numbers)], axis=-1)

    def step(call: int) -> Callable[[], myriad.Pictures]:
        turn, x, z = phases + 0.05 * call
        poses: NDArray[np.float64] = np.tile(np.eye(4), (WORLD_OBJECTS, count, 1, 1))
        poses[..., 0, 0] = poses[..., 2, 2] = np.cos(turn)
        poses[..., 0, 2], poses[..., 2, 0] = np.sin(turn), -np.sin(turn)
        poses[..., :3, 3] = np.stack([0.8 * np.sin(x), np.full_like(x, 0.15), 0.8 * np.sin(z)], axis=-1)
        poses = poses @ fits
        draw = drawing(scene, myriad.Cameras.look_at(eyes, [0, 0, 0], (size, size), world=numbers))

        def move_and_draw() -> myriad.Pictures:
            scene.move(objects, poses)
            return draw()

        return move_and_draw

    return step


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["inside", "around", "worlds"])
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--eye", type=float, nargs=3, default=[7, 1.6, -6], help="the default is inside apartment.glb")
    parser.add_argument("--size", type=int, default=128)
    parser.add_argument("--views", type=int, default=4096, help="in each call")
    parser.add_argument("--calls", type=int, default=32, help="that are timed, after 16 that are not")
    parser.add_argument("--budget", type=float, help="MiB")
    parser.add_argument("--picture", type=Path, help="a PNG of the last call's first views")
    options = parser.parse_args()

    scene = myriad.Scene(budget_mib=options.budget)
    if options.kind == "worlds":
        step = worlds(scene, options.models, options.size, options.views)
    else:
        for model in options.models:
            scene.add(model)
        shape = options.size, options.views
        step = inside(scene, options.eye, *shape) if options.kind == "inside" else around(scene, *shape)

    for call in range(16):
        out = step(call)()
    before = resident_mb()
    seconds, frames = [], 0
    for call in range(16, 16 + options.calls):
        work = step(call)
        start = time.perf_counter()
        out = work()
        seconds.append(time.perf_counter() - start)
        frames += out.frames
    views, calls = options.views, options.calls
    print(f"{scene.device.name}: {options.kind} {options.models[0].name}, {scene.stats['scene_triangles']:,} triangles")
    print(f"{calls} calls of {views} views of {options.size}x{options.size}, in {frames / calls:.2f} frames each")
    print(
        f"{views * calls / sum(seconds):,.0f} views a second; {views / statistics.median(seconds):,.0f} by the median"
    )
    print(f"{before:.0f} MB resident before them, and {resident_mb():.0f} after")
    if options.picture:
        options.picture.write_bytes(out._repr_png_())


if __name__ == "__main__":
    main()
