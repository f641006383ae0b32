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
  [[nodiscard]] MyrMaterial material(std::uint32_t index) const;
  /// For each material, the one that shows in its place. Variants count from 1, as in MyrInstanceOptions.
  [[nodiscard]] std::vector<std::uint32_t> materialsOf(std::uint32_t variant) const;

  /// As a livery knows them.
  [[nodiscard]] std::vector<std::string> materialNames() const;
  /// A name for each variant, that no other has.
  [[nodiscard]] std::vector<std::string> variantNames() const;
  /// A name for each mesh, that no other has.
  [[nodiscard]] std::vector<std::string> meshNames() const;
  /// For each node, the name that Godot's own importers give it as a bone.
  [[nodiscard]] std::vector<std::string> boneNames() const;

  /// A dictionary of `meshes`, `materials`, `variants` and `warnings`, which are texts; `swaps`, which has materialsOf
  /// each variant from 0; `triangles`; `has_blending`; and `is_animated`.
  [[nodiscard]] Variant describe() const;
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
