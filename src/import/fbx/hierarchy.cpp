#include "import/fbx/hierarchy.h"

#include <algorithm>

#include "import/text.h"

namespace myr::import::fbx {
namespace {

/// Metres. Nearer than this, a float is finer than a tenth of a millimetre.
constexpr double kFarTranslation = 1000.0;

/// Combines two signals, component by component.
template <typename Operation>
Signal combined(Signal first, Signal second, Operation operation) {
  first.inputs.insert(first.inputs.end(), second.inputs.begin(), second.inputs.end());
  first.at = [a = std::move(first.at), b = std::move(second.at), operation](double time) {
    return glm::dvec4(operation(glm::dvec3(a(time)), glm::dvec3(b(time))), 0.0);
  };
  return first;
}

}  // namespace

class Hierarchy::Transforms {
 public:
  explicit Transforms(const Take& take) : take_(&take) {}

  const Transform& of(const Model& model) {
    return made_.try_emplace(model.object, *take_, *model.object).first->second;
  }
  void clear() { made_.clear(); }

 private:
  const Take* take_;
  std::map<const Object*, Transform> made_;
};

Hierarchy::Hierarchy(const Document& document, std::span<const Take> takes)
    : document_(&document), models_(listModels(document)), places_(models_.size()) {
  document.job().unpack(models_.size(), 16 * takes.size());  // each take looks at each model
  findInheritance(takes);
  document.job().source().scene.nodes.push_back({.name = document.top().name, .parent_from_node = document.axes()});
  first_places_[&document.top()] = 0;

  const Take rest(document);
  Transforms at_rest(rest);
  for (std::uint32_t i = 1; i < models_.size(); ++i) {
    const Object& object = *models_[i].object;
    first_places_.try_emplace(&object, i);
    const bool is_driven = std::ranges::any_of(takes, [&](const Take& take) { return take.drives(object); });
    within(quote(object.name), [&] { addNodes(i, is_driven, at_rest); });
    at_rest.clear();
  }

  const std::vector<SceneNode>& nodes = document.job().source().scene.nodes;
  const std::vector<glm::dmat4> world = document.job().source().scene.worldTransforms();
  for (Place& place : std::span(places_).subspan(1)) place.parent_scale = maxScale(world[nodes[place.node].parent]);
}

std::uint32_t Hierarchy::nodeOf(const Object* object) const {
  const auto found = first_places_.find(object);
  return found == first_places_.end() ? kNone : places_[found->second].scaled_node;
}

void Hierarchy::findInheritance(std::span<const Take> takes) {
  std::vector<bool> scale_matters(models_.size());
  for (std::size_t i = 1; i < models_.size(); ++i) {
    places_[i].inheritance = static_cast<Inheritance>(models_[i].object->properties.choice("InheritType", 3, 1));
    if (places_[i].inheritance != Inheritance::kWhole) scale_matters[models_[i].parent] = true;
  }
  for (std::size_t i = 1; i < models_.size(); ++i) {
    Place& place = places_[i];
    const std::uint32_t parent = models_[i].parent;
    // The three agree where the parent has no scale, as in most rigs.
    if (places_[parent].full_scale == ScaleKind::kOne) place.inheritance = Inheritance::kWhole;
    if (place.inheritance == Inheritance::kScaleAlongOwnAxes) place.scale_source = parent;
    if (place.inheritance == Inheritance::kNoScale) place.scale_source = places_[parent].scale_source;
    if (!scale_matters[i]) continue;
    place.full_scale = std::max(ownScaleKind(*models_[i].object, takes),
                                place.scale_source == kNone ? ScaleKind::kOne : places_[place.scale_source].full_scale);
  }
}

Hierarchy::ScaleKind Hierarchy::ownScaleKind(const Object& model, std::span<const Take> takes) {
  const auto kindOf = [](const glm::dvec3& scale) {
    constexpr double kRounding = 1.0e-5;  // of scales that were taken from matrices of floats
    constexpr double kLeastDivisor = 1.0e-3;
    if (glm::distance(scale, glm::dvec3(1.0)) < kRounding) return ScaleKind::kOne;
    const bool is_even = scale.x >= kLeastDivisor && glm::distance(scale, glm::dvec3(scale.x)) < kRounding * scale.x;
    return is_even ? ScaleKind::kEven : ScaleKind::kAny;
  };
  const glm::dvec3 rest = model.properties.vector("Lcl Scaling", glm::dvec3(1.0));
  ScaleKind kind = kindOf(rest);
  for (const Take& take : takes) {
    const Motion scale = take.motionOf(model, "Lcl Scaling", rest, Quantity::kScale);
    if (!scale.isDriven()) continue;
    const Signal signal{.property = Property::kScale, .inputs = {&scale}, .at = [&](double time) {
                          return glm::dvec4(scale.at(time), 0.0);
                        }};
    for (const Sample& sample : sampleSignal(take, signal)) kind = std::max(kind, kindOf(sample.value));
  }
  return kind;
}

Signal Hierarchy::fullScale(std::uint32_t model, Transforms& transforms) const {
  Signal signal{.property = Property::kScale};
  std::vector<const Transform*> factors;
  for (; model != kNone; model = places_[model].scale_source) {
    factors.push_back(&transforms.of(models_[model]));
    factors.back()->addInputs(Property::kScale, signal.inputs);
  }
  document_->job().unpack(factors.size() - std::min<std::size_t>(factors.size(), 1), sizeof(Motion));
  signal.at = [factors = std::move(factors)](double time) {
    glm::dvec3 product(1.0);
    for (const Transform* factor : factors) product *= factor->scale(time);
    return glm::dvec4(product, 0.0);
  };
  return signal;
}

Hierarchy::Signals Hierarchy::signalsOf(std::uint32_t model, Transforms& transforms) const {
  const Place& place = places_[model];
  const Transform& own = transforms.of(models_[model]);
  Signals signals{.translation = {.property = Property::kTranslation,
                                  .at = [&own](double time) { return glm::dvec4(own.translation(time), 0.0); }},
                  .rotation = {.property = Property::kRotation,
                               .at = [&own](double time) { return componentsOf(own.rotation(time)); }},
                  .scale = fullScale(place.isSplit() ? kNone : model, transforms),
                  .split_scale = fullScale(place.isSplit() ? model : kNone, transforms)};
  own.addInputs(Property::kTranslation, signals.translation.inputs);
  own.addInputs(Property::kRotation, signals.rotation.inputs);
  if (place.inheritance == Inheritance::kWhole) return signals;

  const std::uint32_t parent = models_[model].parent;
  if (places_[parent].isSplit()) {
    signals.translation = combined(std::move(signals.translation), fullScale(parent, transforms), std::multiplies());
  } else {
    signals.scale = combined(std::move(signals.scale), fullScale(parent, transforms), std::divides());
  }
  return signals;
}

void Hierarchy::addNodes(std::uint32_t model, bool is_driven, Transforms& at_rest) {
  std::vector<SceneNode>& nodes = document_->job().source().scene.nodes;
  const auto add = [&](std::string name, std::uint32_t parent) {
    nodes.push_back({.name = std::move(name), .parent = parent});
    return static_cast<std::uint32_t>(nodes.size() - 1);
  };
  const glm::dvec4 no_turn(0.0, 0.0, 0.0, 1.0);
  const std::string& name = models_[model].object->name;
  Place& place = places_[model];
  const Place& above = places_[models_[model].parent];
  std::uint32_t parent = place.inheritance == Inheritance::kWhole ? above.scaled_node : above.node;

  const Signals signals = signalsOf(model, at_rest);
  const glm::dvec3 translation = signals.translation.at(0.0);
  if (is_driven && glm::length(translation) > kFarTranslation) {
    place.anchor = glm::round(translation);
    parent = add(name + " (anchor)", parent);
    nodes.back().place(place.anchor, no_turn, glm::dvec3(1.0));
  }
  place.node = place.scaled_node = add(name, parent);
  nodes.back().place(translation - place.anchor, signals.rotation.at(0.0), signals.scale.at(0.0));
  if (place.isSplit()) {
    place.scaled_node = add(name + " (scale)", place.node);
    nodes.back().place(glm::dvec3(0.0), no_turn, signals.split_scale.at(0.0));
  }
}

void Hierarchy::addTracks(const Take& take, double tolerance, Clip& clip) const {
  Transforms transforms(take);
  std::vector<bool> may_move(models_.size());
  for (std::uint32_t i = 1; i < models_.size(); ++i) {
    const Place& place = places_[i];
    may_move[i] =
        take.drives(*models_[i].object) || (place.inheritance != Inheritance::kWhole && may_move[models_[i].parent]);
    if (!may_move[i]) continue;

    const auto add = [&](std::uint32_t node, const Signal& signal) {
      if (std::ranges::none_of(signal.inputs, &Motion::isDriven)) return;
      clip.tracks.push_back(makeTrack(take, node, signal.property, sampleSignal(take, signal)));
    };
    within(quote(models_[i].object->name), [&] {
      document_->job().unpack(1, sizeof(Transform));
      Signals signals = signalsOf(i, transforms);
      signals.translation.tolerance = tolerance / (place.parent_scale > 0.0 ? place.parent_scale : 1.0);
      add(place.node,
          combined(signals.translation, {.at = [&](double) { return glm::dvec4(place.anchor, 0.0); }}, std::minus()));
      add(place.node, signals.rotation);
      add(place.node, signals.scale);
      add(place.scaled_node, signals.split_scale);
    });
  }
}

}  // namespace myr::import::fbx
