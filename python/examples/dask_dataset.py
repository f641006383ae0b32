"""usage: dask_dataset.py FOLDER MODEL... [--views N] [--size PIXELS] [--scheduler ADDRESS]

Builds a library of models, and draws each of them from all round, in a world of its own. Run it again after an
interruption, and it does only what is missing. Without a scheduler it uses this machine.
"""

import argparse
import functools
from pathlib import Path

import distributed
import numpy as np

import myriad
import myriad.cluster


def fill(assets: list[Path], scene: myriad.Scene) -> None:
    """Each worker runs this once. Every model is fitted into a ball of radius 1."""
    for world, asset in enumerate(assets, 1):
        model = myriad.Model(asset)
        low, high = np.array(model.info["bounds"]["min"]), np.array(model.info["bounds"]["max"])
        scale = 2 / np.linalg.norm(high - low)
        scene.add(model, scale * np.column_stack([np.eye(3), -(low + high) / 2]), world=world)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--views", type=int, default=24, help="of each model")
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--scheduler")
    options = parser.parse_args()
    client = distributed.Client(options.scheduler) if options.scheduler else None

    library = myriad.cluster.build_library(options.models, options.folder / "library", client=client)
    assets = sorted((library.built | library.kept).values())
    print(f"Built {len(library.built)} models and kept {len(library.kept)}; {len(library.failed)} failed")

    turn = np.arange(len(assets) * options.views)
    eyes = np.stack([np.sin(2.4 * turn), 0.9 * (0.618 * turn % 1), np.cos(2.4 * turn)], axis=-1)
    eyes *= 2.1 / np.linalg.norm(eyes, axis=-1, keepdims=True)
    cameras = myriad.Cameras.look_at(eyes, (0, 0, 0), (options.size, options.size), world=1 + turn // options.views)
    written = myriad.cluster.render_dataset(
        functools.partial(fill, assets),
        cameras,
        options.folder / "views",
        ("color", "depth", "normal"),
        client=client,
        background="transparent",
    )
    print(f"Wrote {written} files")


if __name__ == "__main__":
    main()
