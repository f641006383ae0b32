#include "demos/mechs/workshop.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <span>

namespace app::demos::mechs {
namespace {

constexpr std::uint32_t kSides = 8;

glm::mat4 matrixOf(const Placing& placing) {
  const glm::mat4 rolled =
      glm::rotate(glm::translate(glm::mat4(1.0F), placing.origin), glm::radians(placing.roll), {0.0F, 0.0F, -1.0F});
  return glm::rotate(rolled, glm::radians(placing.pitch), {1.0F, 0.0F, 0.0F});
}

/// Counter-clockwise about +Y, as x and z.
glm::vec2 onCircle(std::uint32_t step, std::uint32_t around) {
  const float angle = glm::two_pi<float>() * static_cast<float>(step) / static_cast<float>(around);
  return {std::sin(angle), std::cos(angle)};
}

/// Replaces each corner of a profile by a short arc, and closes it to the axis at both ends.
std::vector<Turn> bevelled(std::span<const Turn> profile) {
  const auto pointOf = [&](std::size_t i) { return glm::vec2(profile[i].y, profile[i].radius); };
  std::vector<Turn> turns;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const glm::vec2 corner = pointOf(i);
    const glm::vec2 back = (i > 0 ? pointOf(i - 1) : glm::vec2(corner.x, 0.0F)) - corner;
    const glm::vec2 ahead = (i + 1 < profile.size() ? pointOf(i + 1) : glm::vec2(corner.x, 0.0F)) - corner;
    const float bevel = std::min({0.025F, 0.3F * glm::length(back), 0.3F * glm::length(ahead)});
    const glm::vec2 before = bevel * glm::normalize(back);
    const glm::vec2 after = bevel * glm::normalize(ahead);
    const auto add = [&](glm::vec2 offset, const Turn& of) {
      turns.push_back({corner.x + offset.x, corner.y + offset.y, of.material});
    };
    add(before, profile[i > 0 ? i - 1 : 0]);
    add(0.2F * (before + after), profile[i]);
    add(after, profile[i]);
  }
  return turns;
}

}  // namespace

Workshop::Workshop(std::string name, std::uint32_t seed, float chamfer, float detail)
    : mesh_{.name = std::move(name)}, random_(seed), chamfer_(chamfer), detail_(detail) {}

void Workshop::onBothSides(const std::function<void()>& make) {
  const std::size_t first_point = mesh_.positions.size();
  const std::size_t first_triangle = mesh_.triangles.size();
  make();
  const auto added = static_cast<std::uint32_t>(mesh_.positions.size() - first_point);
  for (std::size_t i = first_point; i < first_point + added; ++i) {
    mesh_.addPosition(mesh_.positions[i] * glm::vec3(-1.0F, 1.0F, 1.0F));
    mesh_.joints.emplace_back(rightOf(mesh_.joints[i].x), rightOf(mesh_.joints[i].y));
    mesh_.weights.push_back(mesh_.weights[i]);
  }
  for (std::size_t i = first_triangle, end = mesh_.triangles.size(); i < end; ++i) {
    const glm::uvec3 corners = mesh_.triangles[i] + added;
    mesh_.addTriangle({corners.x, corners.z, corners.y}, mesh_.materials[i]);
  }
}

void Workshop::hull(Material material, const Placing& placing, std::initializer_list<Section> sections, Finish end) {
  const glm::mat4 matrix = matrixOf(placing);
  const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
  for (const auto& [y, x, z, shift, front, sides] : sections) {
    const float cut = chamfer_ * std::min(x, z);
    const std::array<glm::vec2, kSides / 2> half{{{cut - x, z}, {x - cut, z}, {x, z - cut}, {x, cut - z}}};
    for (const float sign : {1.0F, -1.0F}) {
      for (const glm::vec2& p : half) mesh_.addPosition(matrix * glm::vec4(sign * p.x, y, (sign * p.y) + shift, 1.0F));
    }
  }

  std::uint32_t ring = first;
  for (const Section& section : std::span(sections).first(sections.size() - 1)) {
    const Finish side = choose(section.sides);
    const Finish corner = random_.below(4) == 0 ? Finish::kRivets : Finish::kPlain;
    const std::array finishes{choose(section.front), corner, side, corner, choose(Finish::kAny), corner, side, corner};
    for (std::uint32_t i = 0; i < kSides; ++i) {
      const std::uint32_t next = ring + ((i + 1) % kSides);
      addPlate(mesh_, {ring + i, next, next + kSides, ring + i + kSides}, material, finishes[i], detail_);
    }
    ring += kSides;
  }
  for (std::uint32_t i = 0; i < 3; ++i) {
    const glm::uvec4 strip((kSides - i) % kSides, 1 + i, 2 + i, 7 - i);
    const glm::uvec4 top = strip + ring;
    const glm::uvec4 bottom = strip + first;
    addPlate(mesh_, {top.x, top.y, top.z, top.w}, material, i == 1 ? choose(end) : Finish::kPlain, detail_);
    addPlate(mesh_, {bottom.w, bottom.z, bottom.y, bottom.x}, material, Finish::kPlain, detail_);
  }
  bind();
}

void Workshop::lathe(const Placing& placing, std::initializer_list<Turn> profile) {
  const glm::mat4 matrix = matrixOf(placing);
  const std::uint32_t around = pointsAround(std::ranges::max(profile, {}, &Turn::radius).radius);
  const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
  std::vector<Material> materials;
  for (const Turn& turn : bevelled(profile)) {
    for (std::uint32_t i = 0; i < around; ++i) {
      const glm::vec2 out = turn.radius * onCircle(i, around);
      mesh_.addPosition(matrix * glm::vec4(out.x, turn.y, out.y, 1.0F));
    }
    materials.push_back(turn.material);
  }
  joinRings(first, around, materials);
  bind();
}

void Workshop::hose(const std::array<glm::vec3, 4>& curve, float radius, std::uint32_t ribs, Joint end) {
  const std::uint32_t around = pointsAround(radius);
  const std::uint32_t steps = ribs * std::max(2 * static_cast<std::uint32_t>(2.0F * detail_), 2U);
  const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
  glm::vec3 across(1.0F, 0.0F, 0.0F);
  for (std::uint32_t step = 0; step <= steps; ++step) {
    const float t = static_cast<float>(step) / static_cast<float>(steps);
    const glm::vec3 middle = glm::mix(curve[1], curve[2], t);
    const glm::vec3 before = glm::mix(glm::mix(curve[0], curve[1], t), middle, t);
    const glm::vec3 after = glm::mix(middle, glm::mix(curve[2], curve[3], t), t);
    const glm::vec3 ahead = glm::normalize(after - before);
    const glm::vec3 facing = glm::normalize(glm::cross(across, ahead));
    across = glm::cross(ahead, facing);
    const float swell = radius + (std::min(0.15F * radius, 0.035F) * onCircle(step * ribs, steps).y);
    for (std::uint32_t i = 0; i < around; ++i) {
      const glm::vec2 out = swell * onCircle(i, around);
      mesh_.addPosition(glm::mix(before, after, t) + (out.x * across) + (out.y * facing));
    }
    bind(end, glm::smoothstep(0.1F, 0.9F, t));
  }
  joinRings(first, around, std::vector(steps + 1, kRubber));
}

void Workshop::bellows(const glm::vec3& from, const glm::vec3& to, float radius, Joint end) {
  const auto ribs = static_cast<std::uint32_t>(glm::distance(from, to) / 0.11F);
  hose({from, glm::mix(from, to, 0.33F), glm::mix(from, to, 0.67F), to}, radius, ribs, end);
}

void Workshop::drum(const glm::vec3& center, float radius, float half_length) {
  const float hub = half_length + (0.12F * radius);
  lathe({center, 0.0F, 90.0F}, {{-half_length, radius},
                                {half_length, radius, kSteel},
                                {half_length, 0.75F * radius},
                                {half_length - (0.15F * radius), 0.55F * radius},
                                {hub, 0.4F * radius, kSteel}});
}

void Workshop::piston(const Placing& placing, float length, float radius) {
  lathe(placing,
        {{0.0F, 0.55F * radius, kSteel}, {0.5F * length, 0.55F * radius}, {0.5F * length, radius}, {length, radius}});
}

void Workshop::nozzle(const Placing& placing, float length, float radius) {
  lathe(placing, {{0.0F, 0.5F * radius},
                  {0.45F * length, 0.85F * radius, kSteel},
                  {length, radius, kSteel},
                  {length, 0.85F * radius},
                  {0.7F * length, 0.65F * radius, kVisor}});
}

void Workshop::barrel(const Placing& placing, float length, float radius) {
  const float muzzle = length - (3.0F * radius);
  lathe(placing, {{0.0F, radius, kSteel},
                  {muzzle, 0.8F * radius},
                  {muzzle, 1.2F * radius},
                  {length, 1.2F * radius},
                  {length, 0.7F * radius},
                  {muzzle + radius, 0.6F * radius}});
}

Mesh Workshop::finish() && {
  if (joint_ == kRoot) {
    mesh_.joints.clear();
    mesh_.weights.clear();
  }
  return std::move(mesh_);
}

std::uint32_t Workshop::pointsAround(float radius) const {
  return std::max(static_cast<std::uint32_t>(detail_ * (10.0F + (50.0F * radius))), 6U);
}

Finish Workshop::choose(Finish finish) {
  constexpr std::array kUsual{Finish::kPlain, Finish::kRivets, Finish::kRivets, Finish::kHatch, Finish::kHatch};
  return finish == Finish::kAny ? kUsual.at(random_.below(kUsual.size())) : finish;
}

void Workshop::joinRings(std::uint32_t first, std::uint32_t around, const std::vector<Material>& materials) {
  std::uint32_t ring = first;
  for (const Material material : std::span(materials).first(materials.size() - 1)) {
    for (std::uint32_t i = 0; i < around; ++i) {
      const std::uint32_t next = ring + ((i + 1) % around);
      mesh_.addQuad({ring + i, next, next + around, ring + i + around}, material);
    }
    ring += around;
  }
  for (std::uint32_t i = 1; i + 1 < around; ++i) {
    mesh_.addTriangle({first, first + i + 1, first + i}, materials.front());
    mesh_.addTriangle({ring, ring + i, ring + i + 1}, materials.back());
  }
}

void Workshop::bind(Joint other, float share) {
  mesh_.joints.resize(mesh_.positions.size(), {joint_, other});
  mesh_.weights.resize(mesh_.positions.size(), {1.0F - share, share});
}

}  // namespace app::demos::mechs
