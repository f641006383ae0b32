"""Datasets and libraries of models, made by the workers of a Dask cluster. It needs the extra `myriad[dask]`.

Workers must see the same files, at the same paths. Each function writes every file whole, and does only what is
missing, so after any interruption it is simply called again. With no client it starts workers on this machine, which
import the main script: call it under `if __name__ == "__main__":`.
"""

try:
    from myriad._datasets import render_dataset
    from myriad._libraries import Library, build_library
except ImportError as missing:
    raise ImportError("myriad.cluster needs Dask: pip install 'myriad[dask]'") from missing

__all__ = ["Library", "build_library", "render_dataset"]
