#pragma once

#include <vector>

#include "import/fbx/document.h"

namespace myr::import::fbx {

/// One place of a model in the scene's tree. A model with two parents has two.
struct Model {
  const Object* object = nullptr;
  std::uint32_t parent = kNone;  ///< An earlier one.
  bool is_shown = true;          ///< False if it is hidden, or is a coarser level of a LOD group.
};

/// Depth first, from the document's top. Fails if they form a cycle.
std::vector<Model> listModels(const Document& document);

/// A model's "Camera", "Light" or "LodGroup", or null. In version 6 it is the model itself.
const Object* attributeOf(const Object& model, std::string_view kind);

}  // namespace myr::import::fbx
