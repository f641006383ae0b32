#include "import/gltf/animation.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "import/gltf/accessor.h"
#include "import/text.h"

namespace myr::import::gltf {
namespace {

std::optional<Property> propertyOf(std::string_view path) {
  if (path == "translation") return Property::kTranslation;
  if (path == "rotation") return Property::kRotation;
  if (path == "scale") return Property::kScale;
  if (path == "weights") return Property::kMorphWeights;
  return std::nullopt;
}

Interpolation interpolationOf(const std::string& name) {
  if (name == "STEP") return Interpolation::kStep;
  if (name == "CUBICSPLINE") return Interpolation::kCubic;
  checkData(name == "LINEAR", "{} is not an interpolation", quote(name));
  return Interpolation::kLinear;
}

/// The node, as the file numbers it, and its property. KHR_animation_pointer has another way to name them.
std::pair<std::optional<std::uint32_t>, std::optional<Property>> readTarget(const Json& target,
                                                                            std::size_t node_count) {
  if (target["node"]) return {target["node"].index(node_count), propertyOf(target["path"].textView())};
  constexpr std::string_view kNodes = "/nodes/";
  const std::string_view pointer = target["extensions"]["KHR_animation_pointer"]["pointer"].textView();
  const std::size_t slash = pointer.find('/', kNodes.size());
  if (!pointer.starts_with(kNodes) || slash == std::string_view::npos) return {};
  const std::int64_t node = parseInteger(pointer.substr(kNodes.size(), slash - kNodes.size()));
  checkData(node >= 0 && std::cmp_less(node, node_count), "{} names a node that does not exist", quote(pointer));
  return {static_cast<std::uint32_t>(node), propertyOf(pointer.substr(slash + 1))};
}

std::vector<Track> readTracks(ImportJob& job, Document& document, const Json& animation, NodeNumbers nodes) {
  const std::vector<Json> samplers = animation["samplers"].items();
  std::vector<Track> tracks;
  for (const Json& channel : animation["channels"].items()) {
    const auto [file_node, property] = readTarget(channel["target"], nodes.size());
    const std::uint32_t node = file_node ? nodes[*file_node] : kNone;
    if (node == kNone || !property) {
      job.skip("animation channels that move no node of the scene", 1);
      continue;
    }
    const Json& sampler = samplers[channel["sampler"].index(samplers.size())];
    tracks.push_back({.node = node,
                      .property = *property,
                      .interpolation = interpolationOf(sampler["interpolation"].text("LINEAR")),
                      .times = readFloats(document, sampler["input"], 1).values,
                      .values = readFloats(document, sampler["output"], 1).values});
  }
  return tracks;
}

}  // namespace

std::optional<Skin> readSkin(Document& document, const Json& json, NodeNumbers nodes) {
  Skin skin{.name = json["name"].text()};
  for (const Json& joint : json["joints"].items()) skin.joints.push_back(nodes[joint.index(nodes.size())]);
  if (skin.joints.empty() || std::ranges::count(skin.joints, kNone) > 0) return std::nullopt;

  skin.inverse_binds.resize(skin.joints.size(), glm::mat3x4(1.0F));
  if (const Json accessor = json["inverseBindMatrices"]) {
    const Floats matrices = readFloats(document, accessor, 16);
    checkData(matrices.size() >= skin.joints.size(), "it has fewer inverse bind matrices than joints");
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      skin.inverse_binds[i] = glm::transpose(glm::make_mat4(&matrices.values[16 * i]));
    }
  }
  return skin;
}

std::vector<Clip> readClips(ImportJob& job, Document& document, NodeNumbers nodes) {
  std::vector<Clip> clips;
  for (const Json& animation : document.root()["animations"].items()) {
    within(formatted("animation {}", clips.size()), [&] {
      const std::string name = animation["name"].text();
      clips.push_back({.name = name.empty() ? std::to_string(clips.size()) : name,
                       .tracks = readTracks(job, document, animation, nodes)});
    });
  }
  return clips;
}

}  // namespace myr::import::gltf
