#pragma once

#include <memory_resource>
#include <vector>

#include "animation/skeleton.h"

namespace myr::animation {

enum class LayerMode : std::uint8_t { kBlend, kAddFromRest, kAddFromStart };

/// As MyrLayer.
struct Layer {
  std::uint32_t clip = 0;
  double time = 0.0;
  float weight = 0.0F;
  LayerMode mode = LayerMode::kBlend;
  const float* mask = nullptr;
  bool loop = false;
};

/// As MyrOverride.
struct Override {
  std::uint32_t joint = 0;
  Property property = Property::kTranslation;
  float weight = 0.0F;
  const float* value = nullptr;
  bool additive = false;
};

/// Builds one local pose after another from layers and overrides, which it checks. It is meant for a thread's stack,
/// and allocates only for a skeleton of more than about 250 joints that is the largest it has seen.
class Mixer {
 public:
  /// Starts from the rest pose. The skeleton must last until `finish`.
  void begin(const Skeleton& skeleton);
  void apply(const Layer& layer);
  void apply(const Override& change);
  /// In model space. `morph_weights` may be null.
  void finish(std::span<Affine> joints, float* morph_weights) const;

 private:
  void sample(const PackedClip& clip, float time, std::pmr::vector<float>& pose) const;
  /// Blends toward `sampled_`; or adds it, if there is a reference.
  void mix(const Layer& layer, const float* reference);

  std::array<std::byte, 32768> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size(), std::pmr::new_delete_resource()};
  const Skeleton* skeleton_ = nullptr;
  std::pmr::vector<float> pose_{&memory_};
  std::pmr::vector<float> sampled_{&memory_};
  std::pmr::vector<float> clip_start_{&memory_};
};

/// Fails unless it is from 0 to 1.
void checkWeight(float weight);

}  // namespace myr::animation
