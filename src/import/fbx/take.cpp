#include "import/fbx/take.h"

#include <algorithm>
#include <limits>

#include "import/fbx/euler.h"

namespace myr::import::fbx {
namespace {

/// Keeps the sign, so that a mirror stays one.
glm::dvec3 signedPower(const glm::dvec3& scale, double exponent) {
  if (exponent == 0.0) return glm::dvec3(1.0);
  return glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(exponent));
}

/// The layers that are heard, from the lowest up. The lowest of all is never silenced by another's solo.
std::vector<const Object*> activeLayers(const Object& stack) {
  std::vector<const Object*> layers = stack.parts("AnimationLayer");
  const auto isSolo = [](const Object* layer) { return layer->properties.flag("Solo", false); };
  const bool has_solo = std::ranges::any_of(layers, isSolo);
  const Object* lowest = layers.empty() ? nullptr : layers.front();
  std::erase_if(layers, [&](const Object* layer) {
    return layer->properties.flag("Mute", false) || (has_solo && layer != lowest && !isSolo(layer));
  });
  return layers;
}

}  // namespace

std::size_t Motion::curveCount() const {
  std::size_t count = 0;
  for (const Layer& layer : layers_) {
    for (const Curve& curve : layer.curves) count += curve.isConstant() ? 0U : 1U;
    count += layer.percent.isConstant() ? 0U : 1U;
  }
  return count;
}

glm::dvec3 Motion::at(double time) const {
  glm::dvec3 value = rest_;
  for (const Layer& layer : layers_) value = combine(layer, value, time);
  return value;
}

glm::dvec3 Motion::combine(const Layer& layer, const glm::dvec3& below, double time) const {
  const glm::dvec3 own(layer.curves[0].at(time), layer.curves[1].at(time), layer.curves[2].at(time));
  if (layer.blend == Blend::kReplace) return own;
  const bool adds = layer.blend == Blend::kAdd;
  const double weight = std::clamp(layer.percent.at(time) / 100.0, 0.0, 1.0);
  if (layer.quantity == Quantity::kScale) {
    return (adds ? below : signedPower(below, 1.0 - weight)) * signedPower(own, weight);
  }
  if (layer.quantity == Quantity::kAngles && adds) {
    const glm::dquat from = fromEuler(below, rotation_order_);
    const glm::dquat turned = glm::slerp(from, from * fromEuler(own, rotation_order_), weight);
    return toEuler(glm::normalize(turned), rotation_order_, below + (own * weight));
  }
  if (layer.quantity == Quantity::kAngles) {
    // Maya mixes angles as if their order were XYZ, whatever the model then takes it to be.
    const glm::dquat mixed = glm::slerp(fromEuler(below), fromEuler(own), weight);
    return toEuler(glm::normalize(mixed), 0, glm::mix(below, own, weight));
  }
  return adds ? below + (own * weight) : glm::mix(below, own, weight);
}

void Motion::addBreaks(ImportJob& job, const Period& period, std::vector<double>& times) const {
  for (const Layer& layer : layers_) {
    for (const Curve& curve : layer.curves) curve.addBreaks(job, period, times);
    layer.percent.addBreaks(job, period, times);
  }
}

std::vector<Take> Take::allOf(const Document& document) {
  Targets targets;
  for (const Object& object : document.objects()) {
    for (const auto& [source, property] : object.links) {
      if (source->type == "AnimationCurveNode" && !property.empty()) targets.emplace(source, Target(&object, property));
    }
  }
  std::vector<Take> takes;
  for (const Object& object : document.objects()) {
    if (object.type == "AnimationStack") takes.emplace_back(document).readStack(object, targets);
  }
  for (const Record& record : document.root().child("Takes").children) {
    if (document.isOld() && record.name == "Take") takes.emplace_back(document).readOldTake(record);
  }
  std::erase_if(takes, [](const Take& take) { return !take.has_keys_; });
  return takes;
}

void Take::readStack(const Object& stack, const Targets& targets) {
  name_ = stack.name;
  const std::vector<const Object*> layers = activeLayers(stack);
  for (const Object* layer : layers) {
    document_->job().unpack(layer->links.size(), sizeof(Driver));
    for (const Object* node : layer->parts("AnimationCurveNode")) {
      for (auto [each, end] = targets.equal_range(node); each != end; ++each) {
        document_->job().unpack(1 + node->links.size(), 2 * sizeof(Driver));
        addDriver(each->second, *node, layer == layers.front() ? nullptr : layer);
      }
    }
  }
  const auto stated = [&](const std::string& prefix) {
    return Period{.begin = document_->seconds(stack.properties.number(prefix + "Start")),
                  .end = document_->seconds(stack.properties.number(prefix + "Stop"))};
  };
  const Period local = stated("Local");
  setPeriod(local.end > local.begin ? local : stated("Reference"));
}

void Take::addDriver(const Target& target, const Object& node, const Object* layer) {
  Driver& driver = drivers_[target].emplace_back(Driver{.layer = layer});
  // A lone number has a channel that is named after its property.
  const std::string lone = formatted("d|{}", target.second);
  const bool is_lone = node.properties.has(lone) || node.linkedTo(lone) != nullptr;
  const std::array<std::string_view, 3> channels{is_lone ? std::string_view(lone) : "d|X", "d|Y", "d|Z"};
  for (std::size_t i = 0; i < channels.size(); ++i) {
    if (const Object* curve = node.linkedTo(channels[i])) driver.curves[i] = curve->record;
    if (node.properties.has(channels[i])) driver.constants[i] = node.properties.number(channels[i]);
    has_keys_ = has_keys_ || driver.curves[i] != nullptr;
  }
}

void Take::readOldTake(const Record& take) {
  name_ = take.text();
  for (const Record& driven : take.children) {
    const Object* object = driven.children.empty() ? nullptr : document_->find(driven.value(0));
    if (object == nullptr) continue;
    for (const Record& channel : driven.children) {
      if (channel.name == "Channel") readOldChannel(*object, channel);
    }
  }
  const Record& times = take.child("LocalTime");
  setPeriod(times.value(1) ? Period{.begin = document_->seconds(times.value(0).number()),
                                    .end = document_->seconds(times.value(1).number())}
                           : Period{});
}

void Take::readOldChannel(const Object& object, const Record& channel) {
  if (channel.text() != "Transform") {
    addOldChannel({&object, channel.text()}, channel);
    return;
  }
  for (const Record& part : channel.children) {
    if (part.text() == "T") addOldChannel({&object, "Lcl Translation"}, part);
    if (part.text() == "R") addOldChannel({&object, "Lcl Rotation"}, part);
    if (part.text() == "S") addOldChannel({&object, "Lcl Scaling"}, part);
  }
}

void Take::addOldChannel(const Target& target, const Record& channel) {
  Driver driver;
  const auto set = [&](std::size_t component, const Record& curve) {
    if (curve.child("Key")) driver.curves[component] = &curve;
    if (const Record& constant = curve.child("Default")) driver.constants[component] = constant.number(0.0);
    has_keys_ = has_keys_ || driver.curves[component] != nullptr;
  };
  set(0, channel);
  for (const Record& part : channel.children) {
    const std::string_view axis = part.name == "Channel" ? part.text() : "";
    if (axis == "X" || axis == "Y" || axis == "Z") set(static_cast<std::size_t>(axis[0] - 'X'), part);
  }
  document_->job().unpack(2, sizeof(Driver));
  drivers_[target] = {driver};
}

void Take::setPeriod(const Period& stated) {
  period_ = stated;
  if (!has_keys_) return;
  if (stated.end <= stated.begin) {
    period_ = {.begin = std::numeric_limits<double>::max(), .end = std::numeric_limits<double>::lowest()};
    const auto include = [&](const Record* curve) {
      if (curve == nullptr) return;
      for (const Key& key : readKeys(*document_, *curve)) {
        period_ = {.begin = std::min(period_.begin, key.time), .end = std::max(period_.end, key.time)};
      }
    };
    for (const auto& [target, drivers] : drivers_) {
      for (const Driver& driver : drivers) std::ranges::for_each(driver.curves, include);
    }
    if (period_.end < period_.begin) period_ = {};
  }
  // No count of ticks comes near this.
  constexpr double kMostSeconds = 1.0e12;
  checkData(period_.begin > -kMostSeconds && period_.end < kMostSeconds, "take \"{}\" has no valid length", name_);
}

bool Take::drives(const Object& object) const {
  const auto found = drivers_.lower_bound({&object, ""});
  return found != drivers_.end() && found->first.first == &object;
}

Curve Take::weightOf(const Object& layer) const {
  const double rest = layer.properties.number("Weight", 100.0);
  const auto found = drivers_.find({&layer, "Weight"});
  const Record* curve = found == drivers_.end() ? nullptr : found->second.front().curves[0];
  return curve == nullptr ? Curve(rest) : Curve(*document_, *curve, rest);
}

Motion Take::motionOf(const Object& object, std::string_view property, const glm::dvec3& rest,
                      Quantity quantity) const {
  Motion motion(rest);
  const auto found = drivers_.find({&object, property});
  if (found == drivers_.end()) return motion;
  if (quantity == Quantity::kAngles)
    motion.rotation_order_ = object.properties.choice("RotationOrder", kRotationOrders);
  document_->job().unpack(found->second.size(), sizeof(Motion::Layer));
  for (const Driver& driver : found->second) {
    Motion::Layer& layer = motion.layers_.emplace_back();
    if (driver.layer != nullptr) {
      const Properties& settings = driver.layer->properties;
      const char* mode = quantity == Quantity::kAngles ? "RotationAccumulationMode" : "ScaleAccumulationMode";
      layer.percent = weightOf(*driver.layer);
      layer.blend = static_cast<Motion::Blend>(settings.choice("BlendMode", 3));
      layer.quantity = settings.flag(mode, false) ? Quantity::kPlain : quantity;
    }
    const glm::dvec3 no_change(layer.quantity == Quantity::kScale ? 1.0 : 0.0);
    const glm::dvec3 unset = layer.blend == Motion::Blend::kAdd ? no_change : rest;
    for (std::size_t i = 0; i < layer.curves.size(); ++i) {
      const double constant = driver.constants[i].value_or(unset[static_cast<int>(i)]);
      layer.curves[i] = driver.curves[i] == nullptr ? Curve(constant) : Curve(*document_, *driver.curves[i], constant);
    }
  }
  return motion;
}

}  // namespace myr::import::fbx
