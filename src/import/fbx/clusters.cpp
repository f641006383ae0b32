#include "import/fbx/clusters.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace myr::import::fbx {
namespace {

glm::dmat4 readMatrix(const Document& document, const Record& record) {
  const auto columns = document.array<glm::dvec4>(record);
  if (columns.empty()) return glm::dmat4(1.0);
  checkData(columns.size() == 4, "{} is not a matrix", record.name);
  glm::dmat4 matrix(glm::dmat3(columns[0], columns[1], columns[2]));
  matrix[3] = {glm::dvec3(columns[3]) * document.unit(), 1.0};
  return matrix;
}

/// Gives the joint the place of the point's lightest, if it is heavier. Returns whether the point is left with it.
bool addInfluence(MeshDeformation& deformation, std::size_t point, std::size_t joint, float weight) {
  if (joint >= std::numeric_limits<std::uint16_t>::max()) {
    fail(ErrorCode::kUnsupported, "it has more than {} bones, which is the limit", joint);
  }
  const auto weights = std::span(deformation.weights).subspan(point * kMaxInfluences, kMaxInfluences);
  const auto lightest = std::ranges::min_element(weights);
  if (!(weight > *lightest)) return false;
  *lightest = weight;
  deformation.joints[(point * kMaxInfluences) + static_cast<std::size_t>(lightest - weights.begin())] =
      static_cast<std::uint16_t>(joint);
  return true;
}

/// Returns whether it moves any point.
bool readWeights(const Document& document, const Object& cluster, std::size_t joint, MeshDeformation& deformation) {
  const auto points = document.array<std::int32_t>(cluster.child("Indexes"));
  const auto weights = document.array<float>(cluster.child("Weights"));
  checkData(points.size() == weights.size(), "a bone has {} points and {} weights", points.size(), weights.size());
  bool moves_any = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const auto point = static_cast<std::size_t>(points[i]); point < deformation.rows) {
      moves_any = addInfluence(deformation, point, joint, weights[i]) || moves_any;
    } else {
      document.job().skip("weights of points that do not exist", 1);
    }
  }
  return moves_any;
}

/// Parts a point's weights between its joints and their twins, which come `twins` later. Where that makes too many,
/// each side still keeps its share.
void partWeights(MeshDeformation& deformation, std::size_t point, float dual_share, std::size_t twins) {
  const auto joints = std::span(deformation.joints).subspan(point * kMaxInfluences, kMaxInfluences);
  const auto weights = std::span(deformation.weights).subspan(point * kMaxInfluences, kMaxInfluences);
  std::array<std::pair<std::uint16_t, float>, kMaxInfluences> whole;
  for (std::size_t i = 0; i < kMaxInfluences; ++i) whole[i] = {joints[i], std::exchange(weights[i], 0.0F)};
  const std::array shares{dual_share, 1.0F - dual_share};
  for (const auto& [joint, weight] : whole) {
    addInfluence(deformation, point, joint, weight * shares[0]);
    addInfluence(deformation, point, joint + twins, weight * shares[1]);
  }
  std::array<float, 2> kept{};
  for (std::size_t i = 0; i < kMaxInfluences; ++i) kept[joints[i] / twins] += weights[i];
  for (std::size_t i = 0; i < kMaxInfluences; ++i) {
    if (weights[i] > 0.0F) weights[i] *= shares[joints[i] / twins] / kept[joints[i] / twins];
  }
}

/// A skin that blends the two methods gets each bone twice: first as a dual quaternion, and then as a matrix.
void readMethod(const Document& document, const Object& skin, std::vector<Cluster>& clusters,
                MeshDeformation& deformation) {
  const std::string_view method = skin.child("SkinningType").text();
  const std::size_t count = clusters.size();
  if ((method != "DualQuaternion" && method != "Blend") || count == 0) return;
  std::vector<float> shares(deformation.rows, method == "Blend" ? 0.0F : 1.0F);
  if (method == "Blend") {
    const auto points = document.array<std::int32_t>(skin.child("Indexes"));
    const auto stated = document.array<float>(skin.child("BlendWeights"));
    for (std::size_t i = 0; i < std::min(points.size(), stated.size()); ++i) {
      const auto point = static_cast<std::size_t>(points[i]);
      if (point < shares.size() && stated[i] > 0.0F) shares[point] = std::min(stated[i], 1.0F);
    }
  }
  if (std::ranges::max(shares) == 0.0F) return;
  if (count > kMaxDualJoints) {
    document.job().note(formatted("dual-quaternion skins of over {} bones, which are blended linearly", kMaxDualJoints),
                        1);
    return;
  }
  deformation.dual_joints = static_cast<std::uint32_t>(count);
  if (std::ranges::min(shares) == 1.0F) return;
  for (std::size_t i = 0; i < count; ++i) clusters.push_back(clusters[i]);
  for (std::size_t point = 0; point < shares.size(); ++point) partWeights(deformation, point, shares[point], count);
}

}  // namespace

std::vector<Cluster> readClusters(const Document& document, const Object& geometry, Surface& surface) {
  ImportJob& job = document.job();
  std::vector<const Object*> skins = geometry.parts("Deformer", "Skin");
  std::erase_if(skins, [&](const Object* skin) {
    job.unpack(skin->links.size(), sizeof(Cluster));
    return skin->parts("Deformer", "Cluster").empty();
  });
  if (skins.empty()) return {};
  job.skip("skins after a mesh's first", skins.size() - 1);

  MeshDeformation& deformation = surface.deformation;
  deformation.rows = surface.points.size();
  deformation.influences = kMaxInfluences;
  job.unpack(deformation.rows, kMaxInfluences * (sizeof(float) + sizeof(std::uint16_t)));
  deformation.joints.resize(deformation.rows * kMaxInfluences);
  deformation.weights.resize(deformation.rows * kMaxInfluences);

  std::vector<Cluster> clusters;
  for (const Object* cluster : skins.front()->parts("Deformer", "Cluster")) {
    job.unpack(cluster->links.size(), sizeof(Link));
    document.chargeFor(*cluster->record);
    const std::vector<const Object*> bones = cluster->parts("Model");
    if (bones.empty()) {
      job.skip("weights that have no bone", NumberList(cluster->child("Indexes")).size());
      continue;
    }
    if (!readWeights(document, *cluster, clusters.size(), deformation)) continue;
    if (cluster->child("Mode").text() == "Additive") job.note("additive bones, which are blended as others are", 1);
    clusters.push_back({.bone = bones.front(),
                        .bone_from_model = readMatrix(document, cluster->child("Transform")),
                        .world_from_bone = readMatrix(document, cluster->child("TransformLink")),
                        .has_bind = static_cast<bool>(cluster->child("Transform"))});
  }

  readMethod(document, *skins.front(), clusters, deformation);

  bool has_loose_points = false;
  for (std::size_t point = 0; point < deformation.rows; ++point) {
    if (deformation.weights[point * kMaxInfluences] > 0.0F) continue;
    has_loose_points = addInfluence(deformation, point, clusters.size(), 1.0F);
  }
  if (has_loose_points) clusters.emplace_back();
  return clusters;
}

}  // namespace myr::import::fbx
