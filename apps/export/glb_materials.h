#pragma once

#include <myriad/asset.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "export/glb_file.h"

namespace app {

/// The materials of a glTF that is being written, with the textures, samplers and images that they need.
class GlbMaterials {
 public:
  struct Added {
    std::size_t index = 0;    ///< In the file.
    std::size_t uv_sets = 0;  ///< That a primitive must have, for its maps.
  };

  /// Both must outlive this.
  GlbMaterials(const MyrAsset* asset, GlbFile& file) : asset_(asset), file_(&file) {}

  /// Adds one of the asset's materials, unless it has been.
  Added use(std::uint32_t index);

  /// Lists an extension that another part of the file uses beside its own.
  void listExtension(const char* name) { extensions_.insert(name); }
  /// Sets all that was added in the document.
  void describe(Json& document) const;

 private:
  Json describeMaterial(const MyrMaterial& material);
  void describeLobes(const MyrLobes& lobes, Json& extensions);
  /// `strength_key` is null for a map that has no strength.
  void setMap(Json& owner, const char* key, const MyrMap& map, const char* strength_key = nullptr);
  void setExtension(Json& extensions, const char* name, const Json& value);
  std::size_t useImage(std::uint32_t index);

  const MyrAsset* asset_;
  GlbFile* file_;
  Json materials_ = Json::array();
  Json textures_ = Json::array();
  Json samplers_ = Json::array();
  Json images_ = Json::array();
  std::map<std::uint32_t, Added> added_;                ///< By the asset's index.
  std::map<std::uint32_t, std::size_t> image_numbers_;  ///< From the asset's index to the file's.
  std::set<std::string> extensions_;
};

}  // namespace app
