#pragma once

#include <myriad/asset.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "export/glb_file.h"
#include "export/scaled_materials.h"

namespace app {

/// The materials of a glTF that is being written, with the textures, samplers and images that they need.
class GlbMaterials {
 public:
  /// `asset` and `file` must outlive this. The `scaled` are numbered after the asset's own.
  GlbMaterials(const MyrAsset* asset, GlbFile& file, std::span<const ScaledMaterial> scaled = {});

  /// Adds a material, unless it has been.
  void use(std::uint32_t number) { use(sources_[number]); }
  /// Gives a primitive that material, and its variants. Returns the sets of UVs that it must have, for their maps.
  std::size_t assign(std::uint32_t number, Json& primitive);

  /// Lists an extension that another part of the file uses beside its own.
  void listExtension(const char* name) { extensions_.insert(name); }
  /// Sets all that was added in the document.
  void describe(Json& document) const;

 private:
  struct Added {
    std::size_t index = 0;    ///< In the file.
    std::size_t uv_sets = 0;  ///< That its maps need.
  };

  Added use(ScaledMaterial source);
  Json describeMaterial(const MyrMaterial& material);
  void describeLobes(const MyrLobes& lobes, Json& extensions);
  void describeGlass(const MyrLobes& lobes, Json& extensions);
  /// `strength_key` is null for a map that has no strength.
  void setMap(Json& owner, const char* key, const MyrMap& map, const char* strength_key = nullptr);
  void setExtension(Json& extensions, const char* name, const Json& value);
  std::size_t useImage(std::uint32_t index);

  const MyrAsset* asset_;
  GlbFile* file_;
  std::vector<ScaledMaterial> sources_;  ///< By number.
  Json variants_ = Json::array();
  /// For each of the asset's materials, those that take its place, and in which variants.
  std::map<std::uint32_t, std::map<std::uint32_t, std::set<std::uint32_t>>> swaps_;
  Json materials_ = Json::array();
  Json textures_ = Json::array();
  Json samplers_ = Json::array();
  Json images_ = Json::array();
  std::map<ScaledMaterial, Added> added_;
  std::map<std::uint32_t, std::size_t> image_numbers_;  ///< From the asset's index to the file's.
  std::set<std::string> extensions_;
};

}  // namespace app
