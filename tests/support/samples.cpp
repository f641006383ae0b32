#include "support/samples.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "builder/builder.h"

namespace test {
namespace {

using namespace myr;

constexpr float kCircle = 2.0F * std::numbers::pi_v<float>;
constexpr glm::dvec4 kUnturned{0.0, 0.0, 0.0, 1.0};

/// From the unit square. From the front, x runs right and y up.
using Formula = std::function<glm::vec3(glm::vec2)>;

/// Its UVs are the formula's arguments.
void addSurface(TriangleMesh& mesh, glm::uvec2 cells, std::uint32_t material, const Formula& formula) {
  constexpr glm::vec2 kRight{0.01F, 0.0F};
  constexpr glm::vec2 kUp{0.0F, 0.01F};
  for (std::uint32_t row = 0; row <= cells.y; ++row) {
    for (std::uint32_t column = 0; column <= cells.x; ++column) {
      const glm::vec2 at = glm::vec2(column, row) / glm::vec2(cells);
      const auto index = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(formula(at));
      mesh.normals.push_back(glm::normalize(
          glm::cross(formula(at + kRight) - formula(at - kRight), formula(at + kUp) - formula(at - kUp))));
      mesh.uvs.push_back(at);
      if (row == 0 || column == 0) continue;
      const std::uint32_t below = index - cells.x - 1;
      mesh.triangles.insert(mesh.triangles.end(), {{below - 1, below, index}, {below - 1, index, index - 1}});
      mesh.materials.insert(mesh.materials.end(), 2, material);
    }
  }
}

/// Upright and open, from the origin to a height of 2.
glm::vec3 onVase(glm::vec2 at) {
  const float radius = 0.4F + (0.15F * std::sin(7.0F * at.y));
  return {radius * std::sin(kCircle * at.x), 2.0F * at.y, radius * std::cos(kCircle * at.x)};
}

SceneNode& addNode(Source& source, std::string name, const glm::dvec3& translation, std::uint32_t parent = kNone) {
  SceneNode& node = source.scene.nodes.emplace_back(SceneNode{.name = std::move(name), .parent = parent});
  node.place(translation, kUnturned, glm::dvec3(1.0));
  return node;
}

SceneNode& addShown(Source& source, TriangleMesh mesh, const glm::dvec3& translation) {
  SceneNode& node = addNode(source, mesh.name, translation);
  node.mesh = static_cast<std::uint32_t>(source.meshes.size());
  source.meshes.push_back(std::move(mesh));
  return node;
}

/// `texel` takes a place in the unit square, and gives channels from 0 to 1.
std::uint32_t addPicture(Source& source, glm::uvec2 size, ImageKind kind,
                         const std::function<glm::vec4(glm::vec2)>& texel) {
  Image image{.size = size, .kind = kind};
  for (std::uint32_t i = 0; i < size.x * size.y; ++i) {
    image.texels.emplace_back(255.0F * texel(glm::vec2(glm::uvec2(i % size.x, i / size.x)) / glm::vec2(size)));
  }
  source.images.push_back({"picture " + std::to_string(source.images.size()), std::move(image)});
  return static_cast<std::uint32_t>(source.images.size() - 1);
}

std::vector<Material> makeMappedMaterials(Source& source) {
  const std::uint32_t ramps = addPicture(source, {1024, 512}, ImageKind::kColor, [](glm::vec2 at) {
    return glm::vec4(at.x, at.x, at.y, glm::distance(at, glm::vec2(0.5F)) < 0.25F ? 0.0F : 1.0F);
  });
  const std::uint32_t ripples = addPicture(source, {32, 32}, ImageKind::kData, [](glm::vec2 at) {
    return glm::vec4(glm::abs(at - 0.5F) + 0.25F, 1.0F, 1.0F);
  });
  const std::uint32_t bars =
      addPicture(source, {4, 2}, ImageKind::kColor, [](glm::vec2 at) { return glm::vec4(at.x, at.y, 0.5F, 1.0F); });
  Material full{.name = "every map",
                .base_color = {1.0F, 0.9F, 0.8F, 1.0F},
                .emissive = {0.3F, 0.2F, 0.1F},
                .metallic = 0.5F,
                .roughness = 0.9F,
                .double_sided = false};
  full.maps = {
      Map{.image = ramps, .transform = {1.5F, 0.2F, 0.0F, 2.0F, 0.25F, 0.0F}, .wrap = {Wrap::kMirror, Wrap::kClamp}},
      Map{.image = ripples, .strength = 0.8F}, Map{.image = ripples, .uv_set = 1},
      Map{.image = ripples, .strength = 0.6F, .uv_set = 1}, Map{.image = bars, .nearest = true}};
  Material mask{.name = "mask", .alpha_cutoff = 0.4F, .alpha_mode = AlphaMode::kMask, .unlit = true};
  mask.maps[kBaseColorMap].image = ramps;
  return {full, mask};
}

Source makeMaterialsSample() {
  Source source;
  source.scene.materials = makeMappedMaterials(source);
  source.scene.materials.push_back(
      {.name = "gläsern", .base_color = {0.2F, 0.4F, 1.0F, 0.7F}, .alpha_mode = AlphaMode::kBlend});
  source.scene.materials.push_back({.double_sided = false});

  TriangleMesh panels{.name = "panels"};
  for (std::uint32_t i = 0; i < 3; ++i) {
    addSurface(panels, {4, 4}, i, [&](glm::vec2 at) { return glm::vec3(at + glm::vec2(i == 1, i == 2), 0.0F); });
  }
  for (const glm::vec2 uv : panels.uvs) panels.second_uvs.emplace_back(-uv.y, 3.0F * uv.x);
  panels.tangents.assign(panels.positions.size(), {0.8F, 0.6F, 0.0F, -1.0F});
  addShown(source, std::move(panels), {0.0, 0.0, 0.0});

  TriangleMesh vase{.name = "vase"};
  addSurface(vase, {32, 40}, 3, onVase);
  for (const glm::vec2 uv : std::exchange(vase.uvs, {})) vase.colors.emplace_back(255.0F * uv.y, 200, 90, 255);
  addShown(source, std::move(vase), {-0.8, 0.0, 0.0});
  glm::dmat4 mirrored(0.5);
  mirrored[0].x = -0.5;
  mirrored[1].z = 0.2;
  mirrored[3] = {2.3, 1.0, 0.3, 1.0};
  source.scene.nodes.push_back({.name = "mirrored", .parent_from_node = mirrored, .parent = 1, .mesh = 1});

  source.scene.cameras = {{.name = "lens", .vertical_fov = 0.7F, .near_plane = 0.1F},
                          {.name = "plan", .orthographic_height = 3.5F, .near_plane = 0.5F, .far_plane = 20.0F}};
  for (const std::uint32_t camera : {0U, 1U}) addNode(source, "", {0.3, 1.0, 5.0}).camera = camera;
  return source;
}

Source makeSheetSample() {
  Source source{.scene = {.materials = {Material{}}}};
  TriangleMesh sheet{.name = "sheet", .origin = {3.0e6, 0.0, -1.0e6}};
  addSurface(sheet, {128, 128}, 0, [](glm::vec2 at) {
    const float hill = std::max(1.0F - (16.0F * glm::dot(at - 0.5F, at - 0.5F)), 0.0F);
    return glm::vec3(at.x, 0.2F * hill * hill, -at.y);
  });
  sheet.uvs.clear();
  addShown(source, std::move(sheet), {0.0, 0.0, 0.0});
  return source;
}

constexpr std::uint16_t kChainJoints = 8;

TriangleMesh makeLimb() {
  TriangleMesh limb{.name = "limb"};
  addSurface(limb, {12, 16}, 0, onVase);
  MeshDeformation& moves = limb.deformation = {.rows = limb.uvs.size(), .influences = kChainJoints, .morph_count = 2};
  for (const glm::vec2 at : limb.uvs) {
    // Bernstein's polynomials add up to one, and give all eight joints a say in the middle.
    float choices = 1.0F;
    for (std::uint16_t joint = 0; joint < kChainJoints; ++joint) {
      const auto rest = static_cast<float>(kChainJoints - 1 - joint);
      moves.joints.push_back(joint);
      moves.weights.push_back(choices * std::pow(at.y, static_cast<float>(joint)) * std::pow(1.0F - at.y, rest));
      choices *= rest / static_cast<float>(joint + 1);
    }
  }
  for (const glm::vec3 reach : {glm::vec3(0.4F, 0.0F, 0.0F), glm::vec3(0.0F, 0.3F, 0.2F)}) {
    for (const glm::vec2 at : limb.uvs) {
      moves.morph_positions.push_back(reach * std::max(at.y - 0.5F, 0.0F));
      moves.morph_normals.emplace_back(0.0F, at.y > 0.5F ? -reach.x : 0.0F, 0.0F);
    }
  }
  return limb;
}

TriangleMesh makeTiles() {
  TriangleMesh tiles{.name = "tiles", .deformation = {.influences = 1}};
  for (std::uint16_t joint = 1; joint < kChainJoints; joint += 3) {
    const glm::vec3 corner(0.7F, 0.25F * static_cast<float>(joint), 0.0F);
    addSurface(tiles, {2, 2}, 0, [&](glm::vec2 at) { return corner + glm::vec3(0.5F * at, 0.0F); });
    tiles.deformation.joints.resize(tiles.positions.size(), joint);
  }
  tiles.deformation.rows = tiles.positions.size();
  tiles.deformation.weights.assign(tiles.positions.size(), 1.0F);
  return tiles;
}

/// It sets every property, from its first values at 0 seconds to its second at 1.
Clip makeClip(const char* name, Interpolation interpolation, std::uint32_t morphed_node) {
  const std::array<std::array<std::vector<float>, 2>, 4> ends{
      {{{{0.0F, 0.0F, 0.0F}, {0.3F, 0.1F, 0.0F}}},
       {{{0.0F, 0.0F, -0.28F, 0.96F}, {0.0F, 0.0F, 0.28F, 0.96F}}},
       {{{1.0F, 1.0F, 1.0F}, {1.3F, 0.8F, 1.0F}}},
       {{{1.0F, 0.0F}, {-0.5F, 1.0F}}}}};
  Clip clip{.name = name};
  for (std::uint32_t i = 0; i < ends.size(); ++i) {
    Track& track = clip.tracks.emplace_back(Track{.node = i == 3 ? morphed_node : 2 * i,
                                                  .property = static_cast<Property>(i),
                                                  .interpolation = interpolation,
                                                  .times = {0.0F, 1.0F}});
    for (const std::vector<float>& key : ends[i]) {
      const std::size_t tangent = interpolation == Interpolation::kCubic ? key.size() : 0;
      track.values.insert(track.values.end(), tangent, 0.1F);
      track.values.insert(track.values.end(), key.begin(), key.end());
      track.values.insert(track.values.end(), tangent, -0.1F);
    }
  }
  return clip;
}

Source makeRigsSample() {
  Source source{.scene = {.materials = {Material{}}}};
  Skin& skin = source.scene.skins.emplace_back(Skin{.name = "chain"});
  for (std::uint32_t joint = 0; joint < kChainJoints; ++joint) {
    addNode(source, "joint " + std::to_string(joint), {0.0, joint == 0 ? 0.0 : 0.25, 0.0}, joint - 1);
    skin.joints.push_back(joint);
    skin.inverse_binds.emplace_back(1.0F)[1].w = -0.25F * static_cast<float>(joint);
  }
  SceneNode& limb = addShown(source, makeLimb(), {0.0, 0.0, 0.0});
  limb.skin = 0;
  limb.morph_weights = {0.25F, 0.5F};
  addShown(source, makeTiles(), {0.0, 0.0, 0.0}).skin = 0;
  source.scene.clips = {makeClip("linear", Interpolation::kLinear, kChainJoints),
                        makeClip("step", Interpolation::kStep, kChainJoints),
                        makeClip("cubic", Interpolation::kCubic, kChainJoints)};
  return source;
}

/// Seven blades that lean out a little, and so are seen nearly edge on from above.
TriangleMesh makeTuft(const char* name, std::uint32_t material) {
  TriangleMesh tuft{.name = name};
  for (int blade = 0; blade < 7; ++blade) {
    const float turn = 2.4F * static_cast<float>(blade);
    const glm::vec3 out(std::sin(turn), 0.0F, std::cos(turn));
    addSurface(tuft, {1, 2}, material, [&](glm::vec2 at) {
      return (out * (0.15F + (0.2F * at.y))) + (glm::vec3(out.z, 0.0F, -out.x) * (0.12F * (at.x - 0.5F))) +
             glm::vec3(0.0F, at.y, 0.0F);
    });
  }
  tuft.uvs.clear();
  return tuft;
}

Source makePlantsSample() {
  Source source;
  source.scene.materials = {{.base_color = {0.2F, 0.6F, 0.1F, 1.0F}},
                            {.base_color = {0.2F, 0.6F, 0.1F, 1.0F}, .emissive = {0.4F, 0.2F, 0.0F}}};
  addShown(source, makeTuft("tuft", 0), {0.0, 0.0, 0.0});
  addShown(source, makeTuft("glowing tuft", 1), {1.0, 0.0, 0.0});
  return source;
}

Source makeDualRigsSample() {
  Source source = makeRigsSample();
  source.meshes.front().deformation.dual_joints = kChainJoints / 2;
  return source;
}

/// A square metre that faces +Z, from a corner.
Formula panelAt(const glm::vec3& corner) {
  return [=](glm::vec2 at) { return corner + glm::vec3(at, 0.0F); };
}

/// No two of its factors are the same, and its maps take each set of UVs in turn.
Material makeLobedMaterial(Source& source) {
  const auto ramp = [](glm::vec2 at) { return glm::vec4(at, 1.0F, 0.5F + (0.5F * at.x)); };
  const std::uint32_t color = addPicture(source, {5, 3}, ImageKind::kColor, ramp);
  const std::uint32_t data = addPicture(source, {3, 7}, ImageKind::kData, ramp);
  Material material{.name = "every lobe",
                    .lobes = {.clearcoat = 0.9F,
                              .clearcoat_roughness = 0.1F,
                              .sheen_color = {0.11F, 0.12F, 0.13F},
                              .sheen_roughness = 0.2F,
                              .specular = 0.8F,
                              .specular_color = {1.1F, 1.2F, 0.7F},
                              .ior = 1.4F,
                              .anisotropy = 0.3F,
                              .anisotropy_rotation = 2.0F,
                              .iridescence = 0.4F,
                              .film_ior = 1.6F,
                              .film_thickness = {150.0F, 350.0F},
                              .transmission = 0.5F,
                              .thickness = 0.05F,
                              .attenuation_color = {0.61F, 0.62F, 0.63F},
                              .attenuation_distance = 3.0F,
                              .dispersion = 0.25F}};
  for (std::size_t role = 0; role < kMapRoles; ++role) {
    material.maps.at(role) = {.image = imageKindFor(role) == ImageKind::kColor ? color : data,
                              .uv_set = static_cast<std::uint8_t>(role % kMaxUvSets)};
  }
  return material;
}

Source makeLobesSample() {
  Source source{.warnings = {"something was skipped"}};
  SceneDescription& scene = source.scene;
  scene.materials = {makeLobedMaterial(source), {.name = "plain"}, {.name = "gold", .metallic = 1.0F}};
  scene.addVariant({"gilded", {{0, 2}, {1, 2}}});
  scene.addVariant({"bare", {{0, 1}}});

  TriangleMesh panels{.name = "panels"};
  addSurface(panels, {3, 3}, 0, panelAt({0.0F, 0.0F, 0.0F}));
  addSurface(panels, {3, 3}, 1, panelAt({1.5F, 0.0F, 0.0F}));
  panels.tangents.assign(panels.positions.size(), {1.0F, 0.0F, 0.0F, 1.0F});
  for (const glm::vec2 uv : panels.uvs) {
    panels.second_uvs.push_back(uv + 5000.0F);  // past what version 1 could hold
    for (std::size_t i = 0; i < panels.more_uvs.size(); ++i)
      panels.more_uvs.at(i).push_back(uv * static_cast<float>(i + 2));
  }
  addShown(source, std::move(panels), {0.0, 0.0, 0.0});

  addNode(source, "lamps", {1.0, 0.5, 2.0});
  scene.lights = {{.name = "sun", .node = 0, .kind = LightKind::kDirectional, .intensity = 3.0F},
                  {.name = "bulb", .node = 1, .color = {1.0F, 0.8F, 0.6F}, .range = 5.0F, .no_shadow = true},
                  {.name = "spot",
                   .node = 1,
                   .kind = LightKind::kSpot,
                   .inner_cone_angle = 0.2F,
                   .outer_cone_angle = 0.6F,
                   .radius = 0.04F}};
  return source;
}

/// A different number from 0 to 1 at each texel of an image.
float grainAt(glm::vec2 at, std::uint32_t seed) {
  const glm::uvec2 cell(at * 1024.0F);
  std::uint32_t bits = ((cell.x * 1024U) + cell.y + (seed << 20U)) * 2654435761U;
  bits = (bits ^ (bits >> 15U)) * 2246822519U;
  return static_cast<float>(bits >> 24U) / 255.0F;
}

Source makeTilesSample() {
  constexpr glm::uvec2 kSize{300, 221};
  Source source{.scene = {.materials = {{.name = "grainy"}, {.name = "striped"}}}};
  std::vector<Material>& materials = source.scene.materials;
  materials[0].maps[kBaseColorMap].image = addPicture(source, kSize, ImageKind::kColor, [](glm::vec2 at) {
    const bool is_grainy = at.x < 0.16F && at.y < 0.22F;
    return is_grainy ? glm::vec4(grainAt(at, 0), grainAt(at, 1), grainAt(at, 2), 1.0F) : glm::vec4(at, 0.5F, 1.0F);
  });
  materials[0].maps[kOcclusionMap].image = addPicture(source, kSize, ImageKind::kData, [](glm::vec2 at) {
    return glm::vec4(glm::vec3(0.6F + (0.3F * std::sin(kCircle * at.x) * std::sin(kCircle * at.y))), 1.0F);
  });
  materials[1].maps[kBaseColorMap].image = addPicture(source, kSize, ImageKind::kColor, [](glm::vec2 at) {
    return glm::vec4(at.x > 0.55F && at.x < 0.7F, 0.5F, 0.25F, 1.0F);
  });
  materials[1].maps[kNormalMap].image = addPicture(source, {16, 16}, ImageKind::kData, [](glm::vec2 at) {
    return glm::vec4(0.5F + (0.1F * std::sin(kCircle * at.x)), 0.5F, 1.0F, 1.0F);
  });
  TriangleMesh panels{.name = "panels"};
  addSurface(panels, {1, 1}, 0, panelAt({0.0F, 0.0F, 0.0F}));
  addSurface(panels, {1, 1}, 1, panelAt({1.0F, 0.0F, 0.0F}));
  panels.tangents.assign(panels.positions.size(), {1.0F, 0.0F, 0.0F, 1.0F});
  addShown(source, std::move(panels), {0.0, 0.0, 0.0});
  return source;
}

Source makeLayersSample() {
  Source source;
  source.scene.materials = {{.name = "wall"},
                            {.name = "poster", .base_color = {0.8F, 0.1F, 0.1F, 1.0F}},
                            {.name = "back", .base_color = {0.1F, 0.1F, 0.8F, 1.0F}}};
  const auto onWall = [](glm::vec2 at) {
    return glm::vec3(at, 0.02F * std::sin(25.0F * at.x) * std::sin(19.0F * at.y));
  };
  TriangleMesh wall{.name = "wall"};
  addSurface(wall, {24, 24}, 0, onWall);
  addSurface(wall, {12, 12}, 1,
             [&](glm::vec2 at) { return onWall(0.25F + (0.5F * at)) + glm::vec3(0.0F, 0.0F, 0.002F); });
  wall.uvs.clear();
  addShown(source, std::move(wall), {0.0, 0.0, 0.0});

  TriangleMesh card{.name = "card"};
  addSurface(card, {2, 2}, 1, panelAt({0.0F, 0.0F, 0.0F}));
  const TriangleMesh front = card;
  const auto count = static_cast<std::uint32_t>(front.positions.size());
  card.positions.insert(card.positions.end(), front.positions.begin(), front.positions.end());
  card.normals.insert(card.normals.end(), count, -front.normals.front());
  for (const glm::uvec3& corners : front.triangles)
    card.triangles.push_back(glm::uvec3(corners.x, corners.z, corners.y) + count);
  card.materials.resize(card.triangles.size(), 2);
  card.uvs.clear();
  addShown(source, std::move(card), {1.2, 0.0, 0.0});
  return source;
}

/// Its blades are green and red in turn.
Source makeShrubSample() {
  Source source;
  source.scene.materials = {{.name = "unused"},
                            {.name = "green", .base_color = {0.1F, 0.6F, 0.1F, 1.0F}},
                            {.name = "red", .base_color = {0.6F, 0.1F, 0.1F, 1.0F}, .roughness = 0.3F}};
  TriangleMesh shrub = makeTuft("shrub", 1);
  for (std::size_t i = 0; i < shrub.materials.size(); ++i) shrub.materials[i] += i / 4 % 2;
  addShown(source, std::move(shrub), {0.0, 0.0, 0.0});
  return source;
}

/// Closed, with its corners shared.
void addOctahedron(TriangleMesh& mesh, std::uint32_t material, const glm::vec3& middle, float radius) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (int corner = 0; corner < 6; ++corner) {
    glm::vec3 out(0.0F);
    out[corner / 2] = corner % 2 == 0 ? 1.0F : -1.0F;
    mesh.positions.push_back(middle + (radius * out));
    mesh.normals.push_back(out);
  }
  for (std::uint32_t face = 0; face < 8; ++face) {
    glm::uvec3 corners(face & 1U, 2 + ((face >> 1U) & 1U), 4 + (face >> 2U));
    if (std::popcount(face) % 2 == 1) std::swap(corners.y, corners.z);
    mesh.triangles.push_back(corners + first);
    mesh.materials.push_back(material);
  }
}

Source makeMachineSample() {
  Source source;
  source.scene.materials = {{.name = "hull"},
                            {.name = "works", .base_color = {0.9F, 0.1F, 0.1F, 1.0F}},
                            {.name = "studs", .base_color = {0.1F, 0.1F, 0.6F, 1.0F}}};
  TriangleMesh machine{.name = "machine"};
  addOctahedron(machine, 0, glm::vec3(0.0F), 1.0F);
  constexpr int kParts = 60;
  for (int i = 0; i < kParts; ++i) {
    const float y = 1.0F - (static_cast<float>((2 * i) + 1) / kParts);
    const float turn = 2.4F * static_cast<float>(i);
    glm::vec3 on_hull = std::sqrt(1.0F - (y * y)) * glm::vec3(std::sin(turn), 0.0F, std::cos(turn));
    on_hull.y = y;
    on_hull /= glm::dot(glm::abs(on_hull), glm::vec3(1.0F));
    addOctahedron(machine, 1, 0.5F * on_hull, 0.3F);
    addOctahedron(machine, 2, on_hull, 0.12F);
  }
  addShown(source, std::move(machine), {0.0, 0.0, 0.0});
  return source;
}

struct SampleModel {
  std::string_view name;
  std::uint32_t first_version;
  Source (*make)();
};

constexpr std::array<SampleModel, 10> kSampleModels{{
    {"materials", 1, makeMaterialsSample},  // a still life of every kind of material and map
    {"sheet", 1, makeSheetSample},          // many groups, far from the origin
    {"rigs", 1, makeRigsSample},            // skins, morph targets, pieces and clips
    {"plants", 1, makePlantsSample},        // two, of which one has an impostor
    {"dual_rigs", 2, makeDualRigsSample},   // half of its joints blend as dual quaternions
    {"lobes", 2, makeLobesSample},          // and variants, lights, a warning, and every set of UVs
    {"tiles", 2, makeTilesSample},          // images of odd sizes, with tiles of every kind and form
    {"layers", 2, makeLayersSample},        // a poster on a bumpy wall, and a card with two faces
    {"shrub", 2, makeShrubSample},          // its impostor has two materials
    {"machine", 2, makeMachineSample},      // a hull, whose proxies drop the works inside it
}};

}  // namespace

std::string Sample::path() const {
  return MYRIAD_SAMPLES "/v" + std::to_string(version) + '/' + std::string(name) + ".myr";
}

std::vector<Sample> samplesOf(std::uint32_t version) {
  std::vector<Sample> samples;
  for (const SampleModel& model : kSampleModels) {
    if (model.first_version <= version) samples.push_back({version, model.name});
  }
  return samples;
}

Source makeSample(std::string_view name) {
  const auto place = std::ranges::find(kSampleModels, name, &SampleModel::name) - kSampleModels.begin();
  Source source = kSampleModels.at(static_cast<std::size_t>(place)).make();
  source.measureBounds();
  return source;
}

void buildSample(std::string_view name, const std::string& path) {
  const builder::Foliage foliage =
      name == "plants" || name == "shrub" ? builder::Foliage::kAll : builder::Foliage::kNone;
  builder::buildAsset(makeSample(name), path,
                      {.precision = 1.0 / 1024.0, .foliage = {foliage, foliage}, .atlas = {.views = 5, .side = 128}});
}

}  // namespace test
