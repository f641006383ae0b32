// The faces are cut into right triangles, each a cluster, and those are halved again and again through their right
// angles. The two that share a hypotenuse form a diamond, and the four halves of them are its group, with the same
// border: Cignoni et al., "BDAM: Batched Dynamic Adaptive Meshes for High Performance Terrain Visualization" (2003).
//
// A diamond's key is the middle of that hypotenuse, on a lattice over the box.
#include "demos/box.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "common/formatted.h"
#include "demos/noise.h"

namespace app::demos {
namespace {

using Lattice = glm::i64vec3;

constexpr int kLatticeBits = 35;
constexpr std::int64_t kHalfSide = std::int64_t{1} << kLatticeBits;
/// Edges along each side of a cluster, which has the square of this many triangles.
constexpr std::int64_t kEdges = 11;
constexpr std::uint32_t kClusterVertices = (kEdges + 1) * (kEdges + 2) / 2;
constexpr int kOctaves = 38;
/// The height of an octave's bumps, as a share of their width.
constexpr double kRoughness = 0.07;

constexpr MyrGroupKey kRoot{{0, 0, 0, 1}};
/// The twelve whole triangles of the faces, which stand in for the first diamonds.
constexpr MyrGroupKey kFaces{{0, 0, 0, 2}};

struct Patch {
  Lattice apex;  ///< The right angle; the others follow counter-clockwise.
  Lattice left;
  Lattice right;

  [[nodiscard]] Lattice middle() const { return (left + right) / std::int64_t{2}; }
  [[nodiscard]] std::array<Patch, 2> halves() const { return {{{middle(), apex, left}, {middle(), right, apex}}}; }
};

MyrGroupKey keyOf(const Lattice& point) { return {{point.x, point.y, point.z, 0}}; }

std::vector<Patch> faceTriangles() {
  std::vector<Patch> patches;
  for (int face = 0; face < 6; ++face) {
    const std::int64_t sign = face < 3 ? 1 : -1;
    const auto corner = [&](std::int64_t u, std::int64_t v) {
      Lattice point;
      point[face % 3] = sign;
      point[(face + 1) % 3] = sign * u;
      point[(face + 2) % 3] = v;
      return point * kHalfSide;
    };
    patches.push_back({corner(-1, -1), corner(1, -1), corner(-1, 1)});
    patches.push_back({corner(1, 1), corner(-1, 1), corner(1, -1)});
  }
  return patches;
}

bool contains(const Patch& patch, const Lattice& point) {
  const glm::dvec3 u = patch.left - patch.apex;
  const glm::dvec3 v = patch.right - patch.apex;
  const glm::dvec3 offset = point - patch.apex;
  const glm::dvec2 along = glm::dvec2(glm::dot(offset, u), glm::dot(offset, v)) / glm::dot(u, u);
  return glm::dot(offset, glm::cross(u, v)) == 0.0 && along.x >= 0.0 && along.y >= 0.0 && along.x + along.y <= 1.0;
}

/// The two triangles of a diamond, found by halving down to them.
struct Diamond {
  explicit Diamond(const Lattice& middle) {
    for (patches = faceTriangles();; ++depth) {
      std::erase_if(patches, [&](const Patch& patch) { return !contains(patch, middle); });
      if (patches.empty() || patches.front().middle() == middle) return;
      for (const Patch& patch : std::exchange(patches, {})) {
        std::ranges::copy(patch.halves(), std::back_inserter(patches));
      }
    }
  }

  /// From its middle to its corners, where the box's side is 2.
  [[nodiscard]] double size() const { return std::exp2((1.0 - depth) / 2.0); }

  std::vector<Patch> patches;
  int depth = 0;
};

double octave(const glm::dvec3& on_box, int number) {
  const glm::dvec3 at = (on_box * std::ldexp(1.0, number)) + (glm::dvec3(0.31, 0.73, 0.17) * (number + 1.0) * 7.3);
  const glm::dvec3 cell = glm::floor(at);
  return noiseInCell(glm::ivec3(Lattice(cell)), at - cell);
}

/// The shape from its first octaves alone. With all of them, it is the same for a point whichever level asks.
glm::dvec3 displace(const glm::dvec3& on_box, int octaves = kOctaves) {
  double height = 0.0;
  for (int number = 1; number <= std::min(octaves, kOctaves); ++number) {
    height += std::ldexp(kRoughness * octave(on_box, number), -number);
  }
  return on_box + (glm::normalize(on_box) * height);
}

/// Patches of ochre and teal at every scale.
glm::u8vec4 colorAt(const glm::dvec3& on_box, int octaves) {
  double mix = 0.0;
  for (int number = 1; number <= octaves; ++number) mix += 0.8 * octave(on_box, number);
  const auto share = static_cast<float>(0.5 + (0.5 * std::sin(mix)));
  const glm::vec3 color = glm::mix(glm::vec3(0.03F, 0.2F, 0.26F), glm::vec3(0.62F, 0.33F, 0.1F), share * share);
  return {glm::convertLinearToSRGB(color) * 255.0F, 255.0F};
}

/// A patch as `edges` squared triangles. `octaves` are those that they are fine enough to show.
bool writePatch(MyrPageWriter* page, const Patch& patch, int octaves, const MyrGroupKey* refined) {
  const auto onBox = [&](std::int64_t u, std::int64_t v) {
    return glm::dvec3((patch.apex * (kEdges - u - v)) + (patch.left * u) + (patch.right * v)) /
           static_cast<double>(kEdges * kHalfSide);
  };
  const glm::dvec3 step_u = (onBox(1, 0) - onBox(0, 0)) / 8.0;
  const glm::dvec3 step_v = (onBox(0, 1) - onBox(0, 0)) / 8.0;
  std::vector<glm::dvec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::u8vec4> colors;
  std::vector<glm::u8vec3> triangles;
  for (std::int64_t v = 0; v <= kEdges; ++v) {
    for (std::int64_t u = 0; u + v <= kEdges; ++u) {
      const auto here = static_cast<std::int64_t>(positions.size());
      const std::int64_t above = here + kEdges + 1 - v;
      if (u + v < kEdges) triangles.emplace_back(here, here + 1, above);
      if (u + v + 1 < kEdges) triangles.emplace_back(here + 1, above + 1, above);

      const glm::dvec3 point = onBox(u, v);
      const glm::dvec3 smooth = displace(point, octaves);
      positions.push_back(displace(point));
      normals.emplace_back(glm::normalize(
          glm::cross(displace(point + step_u, octaves) - smooth, displace(point + step_v, octaves) - smooth)));
      colors.push_back(colorAt(point, octaves));
    }
  }
  const MyrClusterDesc cluster{.struct_size = sizeof cluster,
                               .vertex_count = static_cast<std::uint32_t>(positions.size()),
                               .triangle_count = static_cast<std::uint32_t>(triangles.size()),
                               .positions = &positions.front().x,
                               .normals = &normals.front().x,
                               .colors = &colors.front().x,
                               .indices = &triangles.front().x,
                               .refined = refined};
  return myrWriteCluster(page, &cluster, nullptr) == MYR_SUCCESS;
}

bool writeRoot(MyrPageWriter* page) {
  std::vector<glm::dvec3> positions;
  std::vector<std::uint8_t> indices;
  for (const Patch& patch : faceTriangles()) {
    for (const glm::dvec3 corner : {patch.apex, patch.left, patch.right}) {
      indices.push_back(static_cast<std::uint8_t>(positions.size()));
      positions.push_back(displace(corner / double{kHalfSide}));
    }
  }
  const std::vector<glm::vec3> normals(positions.begin(), positions.end());
  const std::vector<glm::u8vec4> colors(positions.size(), colorAt({}, 0));
  const MyrClusterDesc cluster{.struct_size = sizeof cluster,
                               .vertex_count = 36,
                               .triangle_count = 12,
                               .positions = &positions.front().x,
                               .normals = &normals.front().x,
                               .colors = &colors.front().x,
                               .indices = indices.data(),
                               .refined = &kFaces};
  return myrWriteCluster(page, &cluster, nullptr) == MYR_SUCCESS;
}

bool generate(void* /*user*/, const MyrGroupKey* key, MyrPageWriter* page) {
  if (key->words[3] == kRoot.words[3]) return writeRoot(page);
  std::vector<Patch> patches;
  int depth = 0;
  if (key->words[3] == kFaces.words[3]) {
    patches = faceTriangles();
  } else {
    const Diamond diamond({key->words[0], key->words[1], key->words[2]});
    for (const Patch& patch : diamond.patches) std::ranges::copy(patch.halves(), std::back_inserter(patches));
    depth = diamond.depth + 1;
  }
  return std::ranges::all_of(patches, [&](const Patch& patch) {
    const MyrGroupKey refined = keyOf(patch.middle());
    return writePatch(page, patch, 1 + (depth / 2), depth < 2 * kLatticeBits ? &refined : nullptr);
  });
}

bool outline(void* /*user*/, const MyrGroupKey* key, MyrGroupOutline* outline) {
  // A child's middle is 0.71 of a diamond's size away, and its own size is 0.71 of that, so spheres of 2.41 sizes would
  // just nest on a flat box. The rest allows for slopes.
  constexpr double kRadius = 5.0;
  if (key->words[3] != 0) {
    const bool is_root = key->words[3] == kRoot.words[3];
    *outline = {.struct_size = sizeof *outline,
                .level = 15,
                .half_size = 1.0 + kRoughness,
                .radius = is_root ? 9.0 : 8.5,
                .error = kRoughness,
                .max_clusters = is_root ? 1U : 12U,
                .max_vertices = is_root ? 36 : 12 * kClusterVertices,
                .parent_count = is_root ? 0U : 1U,
                .parents = {kRoot}};
    return true;
  }

  const Lattice middle(key->words[0], key->words[1], key->words[2]);
  const Diamond diamond(middle);
  if (diamond.patches.size() != 2) return false;
  const glm::dvec3 center = displace(glm::dvec3(middle) / double{kHalfSide});
  // Between its corners, only the finer octaves can take it further.
  double reach = 0.0;
  for (const Lattice& corner :
       {diamond.patches[0].apex, diamond.patches[1].apex, diamond.patches[0].left, diamond.patches[0].right}) {
    const glm::dvec3 offset = glm::abs(displace(glm::dvec3(corner) / double{kHalfSide}) - center);
    reach = std::max({reach, offset.x, offset.y, offset.z});
  }
  *outline = {
      .struct_size = sizeof *outline,
      .level = static_cast<std::uint32_t>(15 - (diamond.depth % 16)),
      .center = {center.x, center.y, center.z},
      .half_size = reach + (6.0 * kRoughness * diamond.size()),
      .radius = kRadius * diamond.size(),
      .error = 2.0 * kRoughness * diamond.size() / kEdges,
      .max_clusters = 4,
      .max_vertices = 4 * kClusterVertices,
      .parent_count = diamond.depth == 0 ? 1U : 2U,
      .parents = {diamond.depth == 0 ? kFaces : keyOf(diamond.patches[0].apex), keyOf(diamond.patches[1].apex)}};
  return true;
}

}  // namespace

MyrPageSource boxSource() {
  static constexpr MyrMaterial kMaterial{
      .struct_size = sizeof kMaterial, .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.45F};
  return {.struct_size = sizeof(MyrPageSource),
          .name = "demo:box",
          .root = kRoot,
          .material_count = 1,
          .materials = &kMaterial,
          .outline = outline,
          .generate = generate};
}

Contents boxContents() {
  static const auto names = [] {
    std::array<std::string, kBoxZoomLevels + 1> made;
    for (std::size_t level = 0; level < made.size(); ++level) made[level] = formatted("level-{}", level);
    return made;
  }();
  Contents contents;
  contents.mesh_count = 1;
  contents.bounds_max = glm::dvec3(1.0 + kRoughness);
  contents.bounds_min = -contents.bounds_max;
  contents.instances.push_back({.name = "box", .world_from_node = toTransform(glm::dmat4(1.0))});

  // Points are displaced straight out from the centre, so an eye further out than the surface is above it.
  const glm::dvec3 focus(0.4371, 1.0, 0.5813);
  const glm::dvec3 target = displace(focus);
  for (std::uint32_t level = 0; level <= kBoxZoomLevels; ++level) {
    const double distance = std::ldexp(2.0, -static_cast<int>(level));
    const glm::dvec3 below = focus + (glm::dvec3(0.6, 0.0, 0.35) * distance);
    const glm::dvec3 eye = displace(below) + (glm::normalize(below) * 0.6 * distance);
    const glm::dmat4 pose =
        glm::inverse(glm::lookAt(glm::dvec3(0.0), level == 0 ? -eye : target - eye, {0.0, 1.0, 0.0}));
    contents.cameras.push_back({.lens = level,
                                .name = names[level].c_str(),
                                .world_from_node = toTransform(glm::translate(glm::dmat4(1.0), eye) * pose)});
    contents.lenses.push_back({.vertical_fov = 1.0F, .near_plane = static_cast<float>(distance / 256.0), .name = ""});
  }
  return contents;
}

}  // namespace app::demos
