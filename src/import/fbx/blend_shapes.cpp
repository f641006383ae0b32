#include "import/fbx/blend_shapes.h"

#include <algorithm>

#include "import/fbx/sampling.h"

namespace myr::import::fbx {
namespace {

class ShapeReader {
 public:
  ShapeReader(const Document& document, Surface& surface) : document_(&document), surface_(&surface) {}

  std::vector<ShapeChannel> read(const Object& geometry) && {
    // In version 6 a shape lies in its model, whose property of the same name is the slider.
    for (const Record& shape : geometry.record->children) {
      if (shape.name != "Shape") continue;
      channels_.push_back({.owner = &geometry,
                           .property = shape.text(),
                           .rest = geometry.properties.number(shape.text()),
                           .stops = {{}, {.percent = 100.0, .target = addTarget(shape, {})}}});
    }
    for (const Object* deformer : geometry.parts("Deformer", "BlendShape")) {
      document_->job().unpack(deformer->links.size(), sizeof(ShapeChannel));
      for (const Object* channel : deformer->parts("Deformer", "BlendShapeChannel")) addChannel(*channel);
    }
    return std::move(channels_);
  }

 private:
  void addChannel(const Object& object) {
    document_->job().unpack(object.links.size(), sizeof(Link));
    const std::vector<const Object*> shapes = object.parts("Geometry", "Shape");
    if (shapes.empty()) return;
    std::vector<double> percents = document_->array<double>(object.child("FullWeights"));
    // Blender has no in-betweens, and keeps there how much each point of the shape counts.
    const std::vector<double> mask =
        document_->tool() == Tool::kBlender ? std::exchange(percents, {}) : std::vector<double>();

    ShapeChannel& channel = channels_.emplace_back(
        ShapeChannel{.owner = &object,
                     .property = "DeformPercent",
                     .rest = object.properties.number("DeformPercent", object.child("DeformPercent").number(0.0)),
                     .stops = {{}}});
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const bool is_stated = i < percents.size() && std::isnormal(percents[i]);
      const double evenly = 100.0 * static_cast<double>(i + 1) / static_cast<double>(shapes.size());
      channel.stops.push_back(
          {.percent = is_stated ? percents[i] : evenly, .target = addTarget(*shapes[i]->record, mask)});
    }
    std::ranges::stable_sort(channel.stops, {}, &ShapeChannel::Stop::percent);
    const auto repeats = std::ranges::unique(channel.stops, {}, &ShapeChannel::Stop::percent);
    channel.stops.erase(repeats.begin(), repeats.end());
  }

  /// `mask` is in percent, and counts only if it has a number for each point that the shape moves.
  std::uint32_t addTarget(const Record& shape, std::span<const double> mask) {
    MeshDeformation& deformation = surface_->deformation;
    if (deformation.morph_count == kMaxMorphTargets) {
      fail(ErrorCode::kUnsupported, "it has more than {} blend shapes, which is the limit", kMaxMorphTargets);
    }
    document_->chargeFor(shape);
    const auto points = document_->array<std::int32_t>(shape.child("Indexes"));
    const auto moves = document_->array<glm::dvec3>(shape.child("Vertices"));
    const auto turns = document_->array<glm::vec3>(shape.child("Normals"));
    checkData(moves.size() == points.size(), "a blend shape has {} points and {} moves", points.size(), moves.size());
    // Most tools write zeros.
    const bool has_turns = turns.size() == points.size() &&
                           std::ranges::any_of(turns, [](const glm::vec3& turn) { return turn != glm::vec3(0.0F); });

    const std::size_t rows = deformation.rows = surface_->points.size();
    const std::size_t first = deformation.morph_positions.size();
    document_->job().unpack(rows, sizeof(glm::vec3));
    deformation.morph_positions.resize(first + rows, glm::vec3(0.0F));
    if (has_turns || !deformation.morph_normals.empty())
      deformation.morph_normals.resize(first + rows, glm::vec3(0.0F));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto point = static_cast<std::size_t>(points[i]);
      if (point >= rows) {
        document_->job().skip("moves of blend shapes at points that do not exist", 1);
        continue;
      }
      const double share = mask.size() == points.size() ? mask[i] / 100.0 : 1.0;
      deformation.morph_positions[first + point] += share * document_->unit() * moves[i];
      if (has_turns) deformation.morph_normals[first + point] += static_cast<float>(share) * turns[i];
    }
    return deformation.morph_count++;
  }

  const Document* document_;
  Surface* surface_;
  std::vector<ShapeChannel> channels_;
};

/// Adds the times that a channel needs keys at. Its weights bend where the slider passes a stop.
void addKeyTimes(const Take& take, const ShapeChannel& channel, const Motion& slider, std::vector<double>& times) {
  double least_gap = std::numeric_limits<double>::max();
  for (std::size_t i = 1; i < channel.stops.size(); ++i) {
    least_gap = std::min(least_gap, channel.stops[i].percent - channel.stops[i - 1].percent);
  }
  const std::vector<Sample> samples =
      sampleSignal(take, {.property = Property::kMorphWeights,
                          .inputs = {&slider},
                          .at = [&](double time) { return glm::dvec4(slider.at(time).x, 0.0, 0.0, 0.0); },
                          .tolerance = kRelativeTolerance * least_gap});
  take.document().job().unpack(samples.size(), channel.stops.size() * sizeof(double));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    times.push_back(samples[i].time);
    for (std::size_t stop = 1; i > 0 && stop + 1 < channel.stops.size(); ++stop) {
      const double from = samples[i - 1].value.x;
      const double share = (channel.stops[stop].percent - from) / (samples[i].value.x - from);
      if (share > 0.0 && share < 1.0) times.push_back(std::lerp(samples[i - 1].time, samples[i].time, share));
    }
  }
}

}  // namespace

void ShapeChannel::setWeights(double percent, std::span<float> weights) const {
  const auto high = std::ranges::upper_bound(stops.begin() + 1, stops.end() - 1, percent, {}, &Stop::percent);
  const auto low = std::prev(high);
  const double share = (percent - low->percent) / (high->percent - low->percent);
  if (low->target != kNone) weights[low->target] = static_cast<float>(1.0 - share);
  if (high->target != kNone) weights[high->target] = static_cast<float>(share);
}

std::vector<ShapeChannel> readBlendShapes(const Document& document, const Object& geometry, Surface& surface) {
  return ShapeReader(document, surface).read(geometry);
}

void addMorphTrack(const Take& take, std::span<const ShapeChannel> channels, std::uint32_t node, Clip& clip) {
  ImportJob& job = take.document().job();
  job.unpack(channels.size(), sizeof(Motion));
  std::vector<Motion> sliders;
  std::vector<double> times;
  for (const ShapeChannel& channel : channels) {
    sliders.push_back(take.motionOf(*channel.owner, channel.property, glm::dvec3(channel.rest)));
    if (sliders.back().isDriven()) addKeyTimes(take, channel, sliders.back(), times);
  }
  if (times.empty()) return;
  sortTimes(times);

  const std::size_t targets = job.source().scene.nodes[node].morph_weights.size();
  std::size_t cost = targets;
  for (const Motion& slider : sliders) cost += slider.cost();
  job.unpack(times.size(), cost * sizeof(float));
  Track& track = clip.tracks.emplace_back(Track{.node = node, .property = Property::kMorphWeights});
  for (const double time : times) {
    addKeyTime(take, time, track);
    track.values.resize(track.values.size() + targets);
    for (std::size_t i = 0; i < channels.size(); ++i) {
      channels[i].setWeights(sliders[i].at(time).x, std::span(track.values).last(targets));
    }
  }
}

}  // namespace myr::import::fbx
