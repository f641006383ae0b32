#pragma once

#include <map>
#include <vector>

#include "import/gltf/material.h"

namespace myr::import::gltf {

/// Gives each primitive its material in the scene. The file's variants change primitives, and ours change materials, so
/// primitives that share a material but vary otherwise get a copy each.
class MaterialTable {
 public:
  /// Adds the file's materials to the job's scene. The document must outlive this.
  explicit MaterialTable(Document& document);

  std::uint32_t materialOf(const Json& primitive);
  [[nodiscard]] const MoreTexcoords& texcoordsOf(std::uint32_t material) const { return texcoords_[material]; }
  /// Adds the variants to the scene, once every primitive has its material.
  void finish() &&;

 private:
  /// For each variant that names one, the material that it shows.
  using Mappings = std::map<std::uint32_t, std::uint32_t>;

  [[nodiscard]] Mappings readMappings(const Json& primitive, std::uint32_t own) const;
  std::uint32_t add(Material material, MoreTexcoords texcoords);

  ImportJob* job_;
  std::size_t named_count_ = 0;
  std::uint32_t default_ = kNone;
  std::vector<MoreTexcoords> texcoords_;
  std::vector<Variant> variants_;
  /// For each of the file's materials that a primitive has, and each way that it varies, the scene's.
  std::map<std::uint32_t, std::map<Mappings, std::uint32_t>> copies_;
};

}  // namespace myr::import::gltf
