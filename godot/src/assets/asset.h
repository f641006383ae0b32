#pragma once

#include <myriad/asset.h>

#include <myriad/handles.hpp>
#include <string>
#include <vector>

#include "binding/variant.h"

namespace myr::godot {

/// An open .myr, and what it holds as Godot's values. It never changes.
class Asset {
 public:
  /// Takes a FileAccess for its own, so that a file in a pack streams like any other. `name` is for messages.
  Asset(const Variant& file, const std::string& name);

  [[nodiscard]] const MyrAsset* handle() const { return handle_.get(); }
  [[nodiscard]] const MyrContents* contents() const { return myrGetAssetContents(handle()); }
  [[nodiscard]] const MyrContentsInfo& info() const { return info_; }
  [[nodiscard]] MyrNode node(std::uint32_t index) const;

  /// A name for each mesh, that no other has.
  [[nodiscard]] std::vector<std::string> meshNames() const;
  /// For each node, the name that Godot's own importers give it as a bone.
  [[nodiscard]] std::vector<std::string> boneNames() const;

  /// A dictionary of `meshes`, `materials` and `warnings`, which are texts; `triangles`; `has_blending`; and
  /// `is_animated`.
  [[nodiscard]] Variant describe() const;
  /// An array of dictionaries, with the fields of MyrMaterial.
  [[nodiscard]] Variant describeMaterials() const;
  /// An array of dictionaries: `bone_name`, `parent`, `transform`, `is_joint` and `morph_count`.
  [[nodiscard]] Variant describeNodes() const;
  /// An array of dictionaries: `name`, `duration`, and `tracks`, which have the fields of MyrTrack.
  [[nodiscard]] Variant describeClips() const;
  /// A dictionary of `width`, `height` and `texels`.
  [[nodiscard]] Variant readImage(std::uint32_t index) const;

 private:
  [[nodiscard]] std::vector<bool> findJoints() const;

  myriad::Asset handle_;
  MyrContentsInfo info_{};
};

}  // namespace myr::godot
