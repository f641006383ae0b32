#include "package/traced_stage.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace test {
namespace {

constexpr glm::dvec3 kEye{1.5, 3.2, 6.0};
constexpr glm::dvec3 kToSun{-0.48, 0.8, 0.36};
constexpr glm::dvec3 kSun{0.8, 0.75, 0.65};
constexpr glm::dvec3 kSky{0.15, 0.18, 0.25};
constexpr double kNever = std::numeric_limits<double>::infinity();

struct Block {
  glm::dvec3 low;
  glm::dvec3 high;
  glm::dvec3 albedo;
};

constexpr std::array<Block, 3> kBlocks{{{{-3.5, -0.2, -2.5}, {3.5, 0.0, 2.0}, {0.5, 0.5, 0.45}},
                                        {{-1.7, 0.0, -1.5}, {-1.5, 1.3, 1.5}, {0.1, 0.25, 0.7}},
                                        {{0.2, 2.1, -1.0}, {0.6, 2.3, 1.8}, {0.1, 0.5, 0.15}}}};

struct Hit {
  double distance = kNever;
  glm::dvec3 position{};
  glm::dvec3 normal{};
  glm::dvec3 albedo{};
};

Hit hitBlock(const Block& block, const glm::dvec3& from, const glm::dvec3& along) {
  const glm::dvec3 enter = glm::min((block.low - from) / along, (block.high - from) / along);
  const glm::dvec3 leave = glm::max((block.low - from) / along, (block.high - from) / along);
  const double distance = std::max({enter.x, enter.y, enter.z});
  if (distance < 0.0 || distance > std::min({leave.x, leave.y, leave.z})) return {};
  return {distance, from + (distance * along), -glm::sign(along) * glm::step(distance, enter), block.albedo};
}

Hit hitBall(const glm::dvec3& centre, bool striped, const glm::dvec3& from, const glm::dvec3& along) {
  const double nearest = glm::dot(centre - from, along);
  const double miss = glm::distance(from + (nearest * along), centre);
  if (nearest < 0.0 || miss > 1.0) return {};
  const double distance = nearest - std::sqrt(1.0 - (miss * miss));
  const glm::dvec3 position = from + (distance * along);
  const glm::dvec3 on_ball = position - centre;
  const double white = striped ? glm::smoothstep(-0.3, 0.3, std::sin(12.0 * (on_ball.x + on_ball.y))) : 0.0;
  return {distance, position, on_ball, glm::mix(glm::dvec3(0.7, 0.1, 0.08), glm::dvec3(0.9), white)};
}

Hit firstHit(const glm::dvec3& from, const glm::dvec3& along) {
  return std::ranges::min(
      {hitBlock(kBlocks[0], from, along), hitBlock(kBlocks[1], from, along), hitBlock(kBlocks[2], from, along),
       hitBall({-1.2, 0.8, 0.0}, false, from, along), hitBall({1.2, 0.8, 0.0}, true, from, along)},
      {}, &Hit::distance);
}

glm::dvec3 rayThrough(const glm::dvec2& pixel) {
  const glm::dvec3 forward = glm::normalize(glm::dvec3(0.0, 0.8, 0.0) - kEye);
  const glm::dvec3 right = glm::normalize(glm::cross(forward, {0.0, 1.0, 0.0}));
  const glm::dvec2 offset = pixel - glm::dvec2(240.0, 160.0);
  return glm::normalize((400.0 * forward) + (offset.x * right) + (offset.y * glm::cross(forward, right)));
}

double facing(const Hit& hit, const glm::dvec3& direction) { return std::max(glm::dot(hit.normal, direction), 0.0); }

}  // namespace

glm::dvec3 traceDeferred(const glm::dvec2& pixel) {
  const Hit hit = firstHit(kEye, rayThrough(pixel));
  if (hit.distance == kNever) return kSky;
  const bool sunlit = firstHit(hit.position + (0.03 * hit.normal), kToSun).distance == kNever;
  const glm::dvec3 to_lamp = glm::dvec3(2.8, 1.0, 1.4) - hit.position;
  const glm::dvec3 lamp = glm::dvec3(1.0, 0.6, 0.2) * facing(hit, glm::normalize(to_lamp)) / glm::dot(to_lamp, to_lamp);
  return hit.albedo * (kSky + lamp + (kSun * (sunlit ? facing(hit, kToSun) : 0.0)));
}

// At a roughness of 1, GGX is flat, and Smith's term is 1 / (2 (n.l + n.v)), which gives white facets an albedo of
// 1 - v ln(1 + 1 / v). What they lose is made up, and the diffuse part gets what they do not mirror.
glm::dvec3 traceForward(const glm::dvec2& pixel) {
  constexpr double kReflectance = 0.04;
  const glm::dvec3 to_eye = -rayThrough(pixel);
  const Hit hit = firstHit(kEye, -to_eye);
  if (hit.distance == kNever) return kSky;
  const double cosine = glm::dot(glm::normalize(kToSun + to_eye), to_eye);
  const double fresnel = glm::mix(kReflectance, 1.0, std::pow(1.0 - cosine, 5.0));
  const double v = facing(hit, to_eye) + 1.0e-9;
  const double white = 1.0 - (v * std::log(1.0 + (1.0 / v)));
  const double gain = 1.0 + (kReflectance * ((1.0 / white) - 1.0));
  const double specular = gain * fresnel * 0.5 / (facing(hit, kToSun) + v);
  const double mirrored = gain * kReflectance * white;
  const glm::dvec3 diffuse = hit.albedo * (1.0 - mirrored);
  return ((diffuse + specular) * kSun * facing(hit, kToSun)) + ((diffuse + mirrored) * kSky);
}

}  // namespace test
