# The Python that the package is built for, and what its tests and examples need. ./dev creates this under .dev/.
# It is apart from the toolchain's, so that a change here compiles nothing else again.
name: myriad-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # the first with the stable ABI that nanobind needs
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - pip=26.2.1
  - numpy=2.5.4
  - distributed=2026.8.0
  - mujoco-python=3.12.0
  - pillow=12.3.0
  - pytest=9.1.1
