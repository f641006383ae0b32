// Real rigs in their own clips, against the ordinary renderer and against skinning as glTF describes it.
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "commands/casting.h"
#include "commands/input.h"
#include "export/scene_cut.h"
#include "reference/reference_renderer.h"
#include "support/gpu.h"
#include "support/skinning.h"

namespace test::this_file {
namespace {

using app::get;

constexpr glm::uvec2 kSize{96, 96};

struct Rig {
  explicit Rig(const std::string& path)
      : built(app::openSource(path, {.warnings = {}})),
        contents(myrGetAssetContents(built.asset.get())),
        cast(app::castWholeModel(myrGetAssetContents(built.asset.get()), contents)) {}

  /// Rest, then early and late in its first, middle and last clips, and a blend.
  [[nodiscard]] std::vector<app::Playback> playbacks() const {
    const auto last = static_cast<std::uint32_t>(cast.clips().size() - 1);
    std::vector<app::Playback> all{{}, {.clip = 0, .second_clip = last, .blend = 0.4F, .time = 0.1}};
    for (std::uint32_t clip = 0; clip <= last; clip += std::max(last / 2, 1U)) {
      for (const double share : {0.23, 0.71})
        all.push_back({.clip = clip, .time = share * cast.clips()[clip].duration});
    }
    return all;
  }

  Built built;
  app::Contents contents;
  app::Cast cast;
};

glm::dmat4 matrixOf(const MyrAffine& affine) { return glm::mat4(glm::transpose(glm::make_mat3x4(&affine.rows[0][0]))); }

/// Every vertex of the source, in the world, straight from its nodes and skins.
std::vector<glm::vec3> skinSource(const MyrSource* source, const app::Cast& cast) {
  const auto info = get<MyrSkeletonInfo>(myrGetSkeletonInfo, cast.skeleton());
  std::vector<MyrAffine> joints(info.joint_count);
  std::vector<float> morph_weights(info.morph_count);
  const MyrAnimationDesc animation = cast.actors.front().animation();
  app::call(myrAnimate, cast.skeleton(), &animation, joints.data(), morph_weights.data());

  std::vector<glm::vec3> points;
  for (std::uint32_t index = 0; index < info.joint_count; ++index) {
    const auto node = get<MyrNode>(myrGetNode, myrGetSourceContents(source), index);
    if (node.mesh == MYR_NONE) continue;
    const app::MeshView mesh(get<MyrTriangleMesh>(myrGetSourceMesh, source, node.mesh));
    const auto joint = get<MyrJointInfo>(myrGetJointInfo, cast.skeleton(), index);
    const auto skin =
        node.skin != MYR_NONE ? get<MyrSkin>(myrGetSkin, myrGetSourceContents(source), node.skin) : MyrSkin{};
    std::vector<glm::dmat4> matrices(skin.joint_count);
    for (std::size_t i = 0; i < matrices.size(); ++i)
      matrices[i] = matrixOf(joints[skin.joints[i]]) * matrixOf(skin.inverse_binds[i]);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      glm::dvec3 point = mesh.origin + glm::dvec3(mesh.positions[vertex]);
      for (std::size_t target = 0; target < joint.morph_count; ++target) {
        point +=
            morph_weights[joint.first_morph + target] * mesh.morph_positions[(target * mesh.positions.size()) + vertex];
      }
      const std::size_t first = vertex * mesh.influences;
      points.emplace_back(node.skin == MYR_NONE
                              ? glm::dvec3(matrixOf(joints[index]) * glm::dvec4(point, 1.0))
                              : skinPoint(point, matrices, mesh.joints.subspan(first, mesh.influences),
                                          mesh.weights.subspan(first, mesh.influences), mesh.dual_joints));
    }
  }
  return points;
}

std::size_t countFarFrom(std::vector<glm::vec3> others, const std::vector<glm::vec3>& points, float tolerance) {
  const auto along = [](const glm::vec3& point) { return glm::dot(point, glm::vec3(0.48F, 0.8F, 0.36F)); };
  std::ranges::sort(others, {}, along);
  return static_cast<std::size_t>(std::ranges::count_if(points, [&](const glm::vec3& point) {
    return std::none_of(std::ranges::lower_bound(others, along(point) - tolerance, {}, along),
                        std::ranges::upper_bound(others, along(point) + tolerance, {}, along),
                        [&](const glm::vec3& other) { return glm::distance(point, other) <= tolerance; });
  }));
}

/// Empty, but for its bounds.
app::Contents boundsOf(const std::vector<glm::vec3>& points) {
  app::Bounds bounds;
  for (const glm::vec3& point : points) bounds.add(point);
  app::Contents contents;
  contents.bounds_min = bounds.min;
  contents.bounds_max = bounds.max;
  return contents;
}

class Rigs : public SharedModels {
 protected:
  static std::vector<std::string> all() {
    std::vector<std::string> paths = modelsIn("skinned");
    for (const char* path :
         {"gltf/AnimatedMorphCube.glb", "gltf/RecursiveSkeletons.glb", "gltf/RiggedSimple.glb",
          "gltf/SimpleMorph/SimpleMorph.gltf", "gltf/SimpleSkin/SimpleSkin.gltf",
          "fbx/blender_279_sausage_7400_binary.fbx", "fbx/max_transformed_skin_7500_binary.fbx",
          "fbx/maya_blend_shape_cube_7700_binary.fbx", "fbx/maya_game_sausage_7500_binary_combined.fbx",
          "fbx_pairs/synthetic_bind_to_root_7700_ascii.fbx"}) {
      paths.push_back(pathOf(std::string("formats/") + path));
    }
    return paths;
  }

  static std::string describe(const std::string& path, const app::Playback& playback) {
    return app::formatted("{}, clip {} at {} s", path, static_cast<int>(playback.clip), playback.time);
  }
};

TEST_F(Rigs, AreExportedAsTheirSourceIsSkinned) {
  for (const std::string& path : all()) {
    Rig rig(path);
    for (const app::Playback& playback : rig.playbacks()) {
      SCOPED_TRACE(describe(path, playback));
      rig.cast.play(playback);
      const std::vector<glm::vec3> truth = skinSource(rig.built.source.get(), rig.cast);
      const app::WorldMesh exported = app::SceneCuts(rig.built.asset.get(), rig.contents, rig.cast).extract(0.0);
      const app::Contents box = boundsOf(truth);
      const auto tolerance = static_cast<float>(1.0e-3 * glm::distance(box.bounds_min, box.bounds_max));
      EXPECT_EQ(countFarFrom(truth, exported.positions, tolerance), 0U);
      EXPECT_EQ(countFarFrom(exported.positions, truth, tolerance), 0U);
    }
  }
}

TEST_F(Rigs, AreDrawnAsTheOrdinaryRendererDrawsThem) {
  const GuardedDevice& device = sharedDevice();
  Studio studio(device, kSize, {.max_texture_side = 256});
  studio.renderer.setLook({.pixel_error = 0.25F});
  const app::Target target(device, kSize);
  for (const std::string& path : all()) {
    Rig rig(path);
    studio.renderer.setCast(get<MyrAssetId>(myrLoadAsset, studio.renderer.handle(), rig.built.asset.get()), rig.cast);
    app::ReferenceRenderer ordinary(target, rig.built.source.get(), rig.contents, rig.cast);
    for (const app::Playback& playback : rig.playbacks()) {
      SCOPED_TRACE(describe(path, playback));
      rig.cast.play(playback);
      studio.renderer.follow(rig.cast);
      ordinary.follow(rig.cast);
      const MyrCamera camera = app::frameScene(boundsOf(skinSource(rig.built.source.get(), rig.cast)), 1.0, kSize);
      ordinary.draw(camera, app::Outputs::kColorAndDepth);
      const app::Picture truth = target.read();
      const app::Picture picture = studio.settled(camera);
      EXPECT_GT(countDrawn(truth), 30U);
      EXPECT_LE(countDifferent(truth, picture, 5.0e-3F), 3 + (countDrawn(truth) / 25));
      EXPECT_LT(meanColorDifference(truth, picture), 8.0);
    }
  }
}

}  // namespace
}  // namespace test::this_file
