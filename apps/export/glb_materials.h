#pragma once

#include <myriad/asset.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/json.h"

namespace app {

/// The materials of a glTF that is being written, with the textures, samplers and images that they need.
class GlbMaterials {
 public:
  struct Image {
    std::string name;
    std::string png;
  };

  /// `asset` must outlive this. The mesh has `uv_sets` sets of UVs.
  GlbMaterials(const MyrAsset* asset, std::uint32_t uv_sets) : asset_(asset), uv_sets_(uv_sets) {}

  /// Adds one of the asset's materials, and returns its index in the file.
  std::size_t add(std::uint32_t index);

  /// Sets all that was added in the document, but for the images: those are for the caller to store, in this order.
  void describe(Json& document) const;
  [[nodiscard]] const std::vector<Image>& images() const { return images_; }

 private:
  /// `strength_key` is null for a map that has no strength.
  void setMap(Json& owner, const char* key, const MyrMap& map, const char* strength_key = nullptr);
  void setExtension(Json& extensions, const char* name, const Json& value);
  std::size_t useImage(std::uint32_t index);

  const MyrAsset* asset_;
  std::uint32_t uv_sets_;
  Json materials_ = Json::array();
  Json textures_ = Json::array();
  Json samplers_ = Json::array();
  std::vector<Image> images_;
  std::map<std::uint32_t, std::size_t> image_numbers_;  ///< From the asset's index to the file's.
  std::set<std::string> extensions_;
};

}  // namespace app
