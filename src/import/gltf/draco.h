#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "import/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace myr::import::gltf {

/// A primitive under KHR_draco_mesh_compression, decoded.
class DracoPrimitive {
 public:
  DracoPrimitive(Document& document, const Json& extension);
  DracoPrimitive(const DracoPrimitive&) = delete;
  DracoPrimitive& operator=(const DracoPrimitive&) = delete;
  ~DracoPrimitive();

  [[nodiscard]] std::vector<std::uint32_t> indices() const;
  /// Nothing if the attribute is not among the compressed ones.
  [[nodiscard]] std::optional<Floats> attribute(std::string_view name, const Json& accessor) const;

 private:
  ImportJob* job_;
  Json ids_;
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace myr::import::gltf
