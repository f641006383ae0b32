#include "import/fbx/shape_weights.h"

namespace myr::import::fbx {

ShapeWeights::ShapeWeights(const Record& file) {
  std::map<std::string_view, const Record*> objects;
  for (const Record& object : file.child("Objects").children) objects[object.text(0)] = &object;
  std::map<std::string_view, std::string_view> owners;
  for (const Record& link : file.child("Connections").children) {
    if (link.text(0) == "OO") owners.try_emplace(link.text(1), link.text(2));
  }
  for (const auto& [id, channel] : objects) {
    const std::vector<double>& percent = channel->child("DeformPercent").numbers;
    if (percent.empty()) continue;
    // A channel belongs to a deformer, that to a geometry, and that to a model.
    const auto model = objects.find(owners[owners[owners[id]]]);
    if (model == objects.end()) continue;
    weights_[{plainName(model->second->text(1)), plainName(channel->text(1))}] = static_cast<float>(percent[0] / 100.0);
  }
}

float ShapeWeights::of(std::string_view node, std::string_view shape) const {
  // To a channel's name that has no dot, Assimp adds one, and the name of its shape.
  for (const std::string_view channel : {shape, shape.substr(0, shape.find('.'))}) {
    const auto found = weights_.find({std::string(node), std::string(channel)});
    if (found != weights_.end()) return found->second;
  }
  return 0.0F;
}

}  // namespace myr::import::fbx
