#include "import/fbx/models.h"

#include <ranges>
#include <set>

#include "import/limits.h"

namespace myr::import::fbx {
namespace {

/// About what a model takes on its way to a node, and what looking at one of its links is worth.
constexpr std::uint64_t kBytesPerModel = 1024;
constexpr std::uint64_t kBytesPerLink = 64;

std::set<const Object*> membersOfHiddenLayers(const Document& document) {
  std::set<const Object*> members;
  for (const Object& layer : document.objects()) {
    if (layer.kind != "DisplayLayer" || layer.properties.flag("Show", true)) continue;
    for (const Object* member : layer.parts("Model")) members.insert(member);
  }
  return members;
}

struct Visit {
  const Object* object = nullptr;
  std::uint32_t parent = kNone;
  std::size_t depth = 0;
  bool parent_is_visible = true;
  bool is_finest_level = false;
  bool is_in_coarser_level = false;
};

}  // namespace

std::vector<Model> listModels(const Document& document) {
  const std::set<const Object*> on_hidden_layers = membersOfHiddenLayers(document);
  std::vector<Model> models;
  for (std::vector<Visit> left{{.object = &document.top()}}; !left.empty();) {
    const Visit visit = left.back();
    left.pop_back();
    const Object& object = *visit.object;
    checkData(visit.depth <= kMaxFbxNodeDepth, "its nodes form a cycle, or are more than {} deep", kMaxFbxNodeDepth);
    document.job().unpack(1, kBytesPerModel + (4 * object.name.size()) + (kBytesPerLink * object.links.size()));

    // A LOD group drives the visibility of its levels, so what is saved only tells where the camera stood.
    const bool is_visible = (visit.is_finest_level || object.properties.flag("Visibility", true)) &&
                            (visit.parent_is_visible || !object.properties.flag("Visibility Inheritance", true)) &&
                            !on_hidden_layers.contains(&object);
    const auto index = static_cast<std::uint32_t>(models.size());
    models.push_back({.object = &object,
                      .parent = visit.parent,
                      .is_shown = is_visible && !visit.is_in_coarser_level && object.properties.flag("Show", true)});

    const std::vector<const Object*> children = object.parts("Model");
    const bool has_levels = attributeOf(object, "LodGroup") != nullptr;
    for (const Object* child : std::views::reverse(children)) {
      left.push_back({.object = child,
                      .parent = index,
                      .depth = visit.depth + 1,
                      .parent_is_visible = is_visible,
                      .is_finest_level = has_levels && child == children.front(),
                      .is_in_coarser_level = visit.is_in_coarser_level || (has_levels && child != children.front())});
    }
  }
  return models;
}

const Object* attributeOf(const Object& model, std::string_view kind) {
  const std::vector<const Object*> attributes = model.parts("NodeAttribute", kind);
  if (!attributes.empty()) return attributes.front();
  return model.kind == kind ? &model : nullptr;
}

}  // namespace myr::import::fbx
