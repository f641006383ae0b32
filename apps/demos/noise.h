// Randomness that depends only on its arguments, so that a demo is the same on every machine.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace app::demos {

/// A sequence of numbers from a seed: Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators" (2014).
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

/// Smooth noise from -1 to 1, with features about a unit apart.
float noise(const glm::vec3& point);

/// The same, at an offset from 0 to 1 within a cell: for scales that a float cannot span.
double noiseInCell(const glm::ivec3& cell, const glm::dvec3& t);

/// Octaves of that, each twice as fine and half as strong as the last.
float fractalNoise(glm::vec3 point, int octaves);

/// From 0 to about 1, with sharp crests. Fine octaves fade in the valleys, as if those had filled with soil:
/// Musgrave's ridged multifractal, from "Texturing and Modeling: A Procedural Approach".
float ridgedNoise(glm::vec2 point, int octaves);

}  // namespace app::demos
