// Small rigs that are built in memory, and their poses as matrices.
#pragma once

#include <myriad/handles.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <bit>
#include <cstring>
#include <list>
#include <numbers>

#include "common/contents.h"
#include "common/failure.h"
#include "support/shapes.h"

namespace test {

constexpr double kQuarterTurn = std::numbers::pi / 2.0;
constexpr glm::dvec3 kX{1.0, 0.0, 0.0};
constexpr glm::dvec3 kY{0.0, 1.0, 0.0};
constexpr glm::dvec3 kZ{0.0, 0.0, 1.0};

inline glm::dmat4 shifted(const glm::dvec3& offset) { return glm::translate(glm::dmat4(1.0), offset); }
inline glm::dmat4 turned(double angle, const glm::dvec3& axis) { return glm::rotate(glm::dmat4(1.0), angle, axis); }
inline glm::dmat4 scaled(const glm::dvec3& scale) { return glm::scale(glm::dmat4(1.0), scale); }

inline glm::dmat4 toMatrix(const MyrAffine& affine) {
  return glm::transpose(glm::dmat4(std::bit_cast<glm::mat3x4>(affine)));
}
inline MyrAffine toAffine(const glm::dmat4& matrix) {
  return std::bit_cast<MyrAffine>(glm::mat3x4(glm::transpose(matrix)));
}

/// The quaternions of these turns about an axis, end to end.
inline std::vector<float> turnsAbout(const glm::dvec3& axis, std::initializer_list<double> angles) {
  std::vector<float> values;
  for (const double angle : angles) {
    const glm::quat q(glm::angleAxis(angle, axis));
    values.insert(values.end(), {q.x, q.y, q.z, q.w});
  }
  return values;
}

inline testing::AssertionResult isNear(const glm::dvec3& a, const glm::dvec3& b, double tolerance = 1.0e-5) {
  if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << app::formatted("({}, {}, {}) is not ({}, {}, {})", a.x, a.y, a.z, b.x, b.y,
                                                       b.z);
}

inline testing::AssertionResult isNear(const glm::dmat4& a, const glm::dmat4& b, double tolerance = 1.0e-5) {
  for (int i = 0; i < 4; ++i) {
    testing::AssertionResult result = isNear(glm::dvec3(a[i]), glm::dvec3(b[i]), tolerance);
    if (!result) return result << " in column " << i;
  }
  return testing::AssertionSuccess();
}

/// Nodes, skins and clips, with cubes from -1 to 1 for meshes. Names must be literals.
class Rig {
 public:
  /// Rigid; wholly on joint 0 below its middle and on joint 1 above; and with a target that doubles its width.
  enum Cube : std::uint8_t { kRigid, kSkinned, kMorphed };

  std::uint32_t add(const char* name, std::uint32_t parent, const glm::dmat4& parent_from_node = glm::dmat4(1.0),
                    std::uint32_t mesh = MYR_NONE) {
    MyrNode node{
        .struct_size = sizeof node, .parent = parent, .mesh = mesh, .lens = MYR_NONE, .skin = MYR_NONE, .name = name};
    std::memcpy(node.parent_from_node, &parent_from_node, sizeof node.parent_from_node);
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  std::uint32_t addSkinned(const char* name, const std::array<std::uint32_t, 2>& joints,
                           const std::array<glm::dmat4, 2>& inverse_binds,
                           const glm::dmat4& ignored = glm::dmat4(1.0)) {
    const std::uint32_t node = add(name, MYR_NONE, ignored, kSkinned);
    nodes_[node].skin = static_cast<std::uint32_t>(skins_.size());
    const Bones& kept = bones_.emplace_back(joints, std::array{toAffine(inverse_binds[0]), toAffine(inverse_binds[1])});
    skins_.push_back({sizeof(MyrSkin), 2, nullptr, kept.first.data(), kept.second.data()});
    return node;
  }

  void addClip(const char* name) { clips_.emplace_back(name, std::vector<MyrTrack>()); }

  /// To the latest clip.
  void addTrack(std::uint32_t node, MyrProperty property, std::vector<float> times, std::vector<float> values,
                MyrInterpolation interpolation = MYR_INTERPOLATION_LINEAR) {
    const auto keys = static_cast<std::uint32_t>(times.size());
    clips_.back().second.push_back({.struct_size = sizeof(MyrTrack),
                                    .node = node,
                                    .property = property,
                                    .interpolation = interpolation,
                                    .key_count = keys,
                                    .times = floats_.emplace_back(std::move(times)).data(),
                                    .values = floats_.emplace_back(std::move(values)).data()});
  }

  [[nodiscard]] myriad::Source toSource() const {
    const Mesh cube = makeCube(2);
    std::vector<std::uint16_t> joints;
    std::vector<glm::vec3> changes;
    for (const glm::vec3& position : cube.positions) {
      joints.push_back(position.y > 0.5F ? 1 : 0);
      changes.emplace_back(position.x, 0.0F, 0.0F);
    }
    const std::vector weights(joints.size(), 1.0F);
    std::vector meshes(3, MyrTriangleMesh{.struct_size = sizeof(MyrTriangleMesh),
                                          .vertex_count = static_cast<std::uint32_t>(cube.positions.size()),
                                          .triangle_count = static_cast<std::uint32_t>(cube.triangles.size()),
                                          .positions = &cube.positions.front().x,
                                          .indices = &cube.triangles.front().x});
    meshes[kSkinned].influences = 1;
    meshes[kSkinned].joints = joints.data();
    meshes[kSkinned].weights = weights.data();
    meshes[kMorphed].morph_count = 1;
    meshes[kMorphed].morph_positions = &changes.front().x;

    std::vector<MyrClip> clips;
    clips.reserve(clips_.size());
    for (const auto& [name, tracks] : clips_) {
      clips.push_back({sizeof(MyrClip), static_cast<std::uint32_t>(tracks.size()), name, tracks.data()});
    }
    const MyrSourceDesc desc{.struct_size = sizeof desc,
                             .mesh_count = 3,
                             .node_count = static_cast<std::uint32_t>(nodes_.size()),
                             .skin_count = static_cast<std::uint32_t>(skins_.size()),
                             .clip_count = static_cast<std::uint32_t>(clips.size()),
                             .meshes = meshes.data(),
                             .nodes = nodes_.data(),
                             .skins = skins_.data(),
                             .clips = clips.data()};
    return myriad::Source(app::get<MyrSource*>(myrCreateSource, &desc));
  }

 private:
  using Bones = std::pair<std::array<std::uint32_t, 2>, std::array<MyrAffine, 2>>;

  std::vector<MyrNode> nodes_;
  std::vector<MyrSkin> skins_;
  std::vector<std::pair<const char*, std::vector<MyrTrack>>> clips_;
  std::list<Bones> bones_;
  std::list<std::vector<float>> floats_;
};

inline myriad::Skeleton skeletonOf(const MyrContents* contents, const MyrContents* clip_source = nullptr) {
  const MyrSkeletonDesc desc{sizeof desc, clip_source == nullptr ? 0U : 1U, contents, &clip_source};
  return myriad::Skeleton(app::get<MyrSkeleton*>(myrCreateSkeleton, &desc));
}
inline myriad::Skeleton skeletonOf(const Rig& rig) { return skeletonOf(myrGetSourceContents(rig.toSource().get())); }

/// The arrays of a MyrAnimationDesc. Their elements need no sizes.
struct Steps {
  MyrAnimationDesc describe() {
    const auto count = [](auto& steps) {
      for (auto& step : steps) step.struct_size = sizeof step;
      return static_cast<std::uint32_t>(steps.size());
    };
    return {.struct_size = sizeof(MyrAnimationDesc),
            .layer_count = count(layers),
            .override_count = count(overrides),
            .look_at_count = count(look_ats),
            .reach_count = count(reaches),
            .layers = layers.data(),
            .overrides = overrides.data(),
            .look_ats = look_ats.data(),
            .reaches = reaches.data()};
  }

  std::vector<MyrLayer> layers;
  std::vector<MyrOverride> overrides;
  std::vector<MyrLookAt> look_ats;
  std::vector<MyrReach> reaches;
};

inline Steps playing(std::uint32_t clip, double time) {
  return {.layers = {{.clip = clip, .time = time, .weight = 1.0F}}};
}

struct Posed {
  explicit Posed(const myriad::Skeleton& skeleton, Steps steps = {}) {
    const auto info = app::get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton.get());
    joints.resize(info.joint_count);
    morph_weights.resize(info.morph_count);
    const MyrAnimationDesc animation = steps.describe();
    app::call(myrAnimate, skeleton.get(), &animation, joints.data(), morph_weights.data());
  }

  [[nodiscard]] glm::dmat4 matrix(std::uint32_t joint) const { return toMatrix(joints.at(joint)); }
  [[nodiscard]] glm::dvec3 position(std::uint32_t joint) const { return matrix(joint)[3]; }

  std::vector<MyrAffine> joints;
  std::vector<float> morph_weights;
};

}  // namespace test
