#include "support/samples.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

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

}  // namespace

Source makeSample(std::string_view name) {
  constexpr std::array kMakers{makeMaterialsSample, makeSheetSample, makeRigsSample, makePlantsSample};
  Source source = kMakers.at(static_cast<std::size_t>(std::ranges::find(kSamples, name) - kSamples.begin()))();
  source.measureBounds();
  return source;
}

std::string samplePath(std::string_view name) { return MYRIAD_SAMPLES "/" + std::string(name) + ".myr"; }

}  // namespace test
