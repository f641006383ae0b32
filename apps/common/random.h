#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace app {

/// A sequence of numbers from a seed: Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators" (2014).
/// Unlike those of <random>'s distributions, they are the same on every machine.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  }
  float between(float least, float most) { return glm::mix(least, most, static_cast<float>(next() >> 40U) * 0x1p-24F); }
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(next() % count); }

 private:
  std::uint64_t state_;
};

}  // namespace app
