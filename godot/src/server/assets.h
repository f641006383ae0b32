#pragma once

#include <myriad/asset.h>

#include <map>
#include <memory>
#include <mutex>

#include "binding/variant.h"

namespace myr::godot {

/// The open .myr files, which scripts know by number. Any thread, since Godot loads and frees resources on any.
class Assets {
 public:
  /// Takes a FileAccess for its own, so that a file in a pack streams like any other. Gives the asset's number.
  Variant open(const Variant& file);
  void close(const Variant& asset);

  /// An array of dictionaries, with the fields of MyrMaterial.
  Variant materials(const Variant& asset);
  /// A dictionary of `width`, `height` and `texels`.
  Variant image(const Variant& asset, const Variant& index);
  /// See makeStandIn.
  Variant standIn(const Variant& asset, const Variant& max_triangles, const Variant& for_shadows);

  std::shared_ptr<const MyrAsset> find(const Variant& asset);

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<const MyrAsset>> open_;
  std::uint64_t last_number_ = 0;
};

}  // namespace myr::godot
