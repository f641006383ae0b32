#include "demos/noise.h"

namespace app::demos {
namespace {

/// Turns each octave away from the last, so that their grids do not line up.
constexpr glm::mat3 kNextOctave(0.0F, 1.6F, 1.2F, -1.6F, 0.72F, -0.96F, -1.2F, -0.96F, 1.28F);

double slopeFrom(const glm::uvec3& corner, const glm::dvec3& offset) {
  const glm::uvec3 key = corner * glm::uvec3(0x8DA6B343U, 0xD8163841U, 0xCB1AB31FU);
  std::uint32_t hash = key.x ^ key.y ^ key.z;
  hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU;
  hash ^= hash >> 13U;
  const glm::dvec3 gradient = (glm::dvec3(hash & 1023U, hash >> 10U & 1023U, hash >> 20U & 1023U) / 511.5) - 1.0;
  return glm::dot(gradient, offset);
}

}  // namespace

float noise(const glm::vec3& point) { return static_cast<float>(noiseInCell(glm::floor(point), glm::fract(point))); }

// Gradient noise: Perlin, "Improving Noise" (2002).
double noiseInCell(const glm::ivec3& cell, const glm::dvec3& t) {
  const glm::dvec3 weight = t * t * t * ((t * ((t * 6.0) - 15.0)) + 10.0);
  const auto alongX = [&](int y, int z) {
    return glm::mix(slopeFrom(glm::uvec3(cell) + glm::uvec3(0, y, z), t - glm::dvec3(0, y, z)),
                    slopeFrom(glm::uvec3(cell) + glm::uvec3(1, y, z), t - glm::dvec3(1, y, z)), weight.x);
  };
  const auto alongY = [&](int z) { return glm::mix(alongX(0, z), alongX(1, z), weight.y); };
  return glm::clamp(1.6 * glm::mix(alongY(0), alongY(1), weight.z), -1.0, 1.0);
}

float fractalNoise(glm::vec3 point, int octaves) {
  float sum = 0.0F;
  float strength = 1.0F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(point);
    strength *= 0.5F;
    point = kNextOctave * point;
  }
  return sum;
}

float ridgedNoise(glm::vec2 point, int octaves) {
  glm::vec3 at(point, 0.37F);
  float sum = 0.0F;
  float strength = 0.55F;
  float crest = 1.0F;
  for (int octave = 0; octave < octaves; ++octave) {
    const float ridge = 1.0F - std::abs(noise(at));
    crest = glm::min(1.5F * crest, 1.0F) * ridge * ridge;
    sum += strength * crest;
    strength *= 0.48F;
    at = kNextOctave * at;
  }
  return sum;
}

}  // namespace app::demos
