#pragma once

#include <cstdint>
#include <glm/glm.hpp>

namespace game {

/// Random numbers that are the same with every compiler, so that a saved game finds its trees again.
class Dice {
 public:
  float between(float low, float high) { return glm::mix(low, high, static_cast<float>(next() >> 8U) * 0x1p-24F); }
  uint32_t below(std::size_t count) { return static_cast<uint32_t>(next() % count); }
  /// Within a cube around the origin.
  glm::vec3 offset(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

 private:
  uint32_t next() {
    state_ = (state_ * 6364136223846793005U) + 1442695040888963407U;
    return static_cast<uint32_t>(state_ >> 32U);
  }

  uint64_t state_ = 1;
};

}  // namespace game
