#include "import/fbx/clusters.h"

#include <algorithm>
#include <limits>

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

  const std::string_view method = skins.front()->child("SkinningType").text();
  if (method == "DualQuaternion" || method == "Blend") job.note("dual-quaternion skins, which are blended linearly", 1);

  MeshDeformation& deformation = surface.deformation;
  deformation.rows = surface.points.size();
  deformation.influences = kMaxInfluences;
  job.unpack(deformation.rows, kMaxInfluences * (sizeof(float) + sizeof(std::uint16_t)));
  deformation.joints.resize(deformation.rows * kMaxInfluences);
  deformation.weights.resize(deformation.rows * kMaxInfluences);

  std::vector<Cluster> clusters;
  for (const Object* cluster : skins.front()->parts("Deformer", "Cluster")) {
    job.unpack(cluster->links.size(), sizeof(Link));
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

  bool has_loose_points = false;
  for (std::size_t point = 0; point < deformation.rows; ++point) {
    if (deformation.weights[point * kMaxInfluences] > 0.0F) continue;
    has_loose_points = addInfluence(deformation, point, clusters.size(), 1.0F);
  }
  if (has_loose_points) clusters.emplace_back();
  return clusters;
}

}  // namespace myr::import::fbx
