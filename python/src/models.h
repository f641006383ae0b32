// Opening and building inputs, from files or from arrays.
#pragma once

#include <variant>

#include "commands/input.h"
#include "commands/placement.h"

namespace app::python {

/// One mesh and its material. An array that is empty is left out.
struct MeshArrays {
  std::vector<float> positions;
  std::vector<std::uint32_t> triangles;
  std::vector<float> normals;
  std::vector<float> uvs;
  std::vector<std::uint8_t> colors;
  std::vector<std::uint8_t> texels;
  std::array<std::uint32_t, 2> texture_size{};
  std::array<double, 3> origin{};
  std::array<float, 4> base_color{};
  float metallic = 0.0F;
  float roughness = 0.0F;
};

/// An input's name, or arrays.
using ModelSource = std::variant<std::string, const MeshArrays*>;

std::shared_ptr<const OpenInput> openModel(const ModelSource& source, const InputOptions& options,
                                           std::optional<std::uint32_t> demo_count);

void buildModel(const ModelSource& source, const std::string& path, InputOptions options);

}  // namespace app::python
