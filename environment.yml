# The toolchain and every library, pinned. ./dev creates this environment under .dev/.
name: myriad
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain and lint
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - shaderc=2026.3
  - clang-22=22.1.0  # for the built-in headers that clang-tidy needs
  - clang-tools=22.1.0
  - shellcheck=0.11.0
  - patchelf=0.19.2
  - python=3.11
  - ruff=0.16.9
  - mypy=2.3.0
  # Vulkan, and a device for machines without a GPU
  - libvulkan-headers=1.4.341.0
  - libvulkan-loader=1.4.341.0
  - vulkan-validation-layers=1.4.341.0
  - mesa-lavapipe=26.2.3
  # Runtime
  - glm=1.0.3
  - xxhash=0.8.3
  - zstd=1.5.7
  # Builder and importers
  - draco=1.5.7
  - fast_float=8.1.0
  - libjpeg-turbo=3.2.0
  - libopensubdiv=3.6.1
  - libpng=1.6.59
  - libtiff=4.7.2
  - libwebp-base=1.6.0
  - meshoptimizer=1.0.1
  - simdjson=4.6.11
  - tbb-devel=2023.1.0
  - zlib=1.3.2
  # Apps
  - cli11=2.7.2
  - glfw=3.5.1
  - imgui=1.92.8
  - nlohmann_json=3.12.0
  - openexr=3.4.15
  # Tests
  - embree=4.4.1
  - gtest=1.17.0
  - nodejs=24.16.0  # runs Khronos's glTF validator
  - xdotool=4.20260303.1
  - xorg-xvfb-server=21.1.24
