// The files that the viewer opens.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "common/output_files.h"

namespace app::viewer {

using Extensions = std::span<const char* const>;

inline constexpr std::array kModelExtensions{".myr", ".gltf", ".glb", ".ply", ".obj", ".stl", ".fbx"};
inline constexpr std::array kEnvironmentExtensions{".hdr", ".exr"};
inline constexpr std::array kLiveryExtensions{".json"};
inline constexpr std::array kImageExtensions{".png", ".jpg", ".jpeg", ".webp", ".tga",
                                             ".bmp", ".tif", ".tiff", ".dds",  ".ktx2"};

inline bool hasExtension(const std::string& path, Extensions extensions) {
  return std::ranges::find(extensions, extensionOf(path)) != extensions.end();
}

}  // namespace app::viewer
