#include "import/fbx/subdivision.h"

#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include <algorithm>
#include <memory>

#include "import/fbx/cage.h"
#include "import/fbx/smoothing.h"
#include "import/weld.h"

namespace myr::import::fbx {
namespace {

namespace osd = OpenSubdiv::Far;
namespace sdc = OpenSubdiv::Sdc;

// NOLINTBEGIN(readability-identifier-naming): OpenSubdiv names the two functions of what it interpolates
template <typename T>
struct Mixed {
  T value{0};

  void Clear() { value = T(0); }
  void AddWithWeight(const Mixed& other, double weight) { value += other.value * static_cast<T::value_type>(weight); }
};

/// A point's joints. Those that a mix has no room for are the lightest.
struct MixedJoints {
  std::array<std::uint16_t, kMaxInfluences> joints{};
  std::array<float, kMaxInfluences> weights{};

  void Clear() { *this = {}; }
  void AddWithWeight(const MixedJoints& other, double weight) {
    for (std::size_t i = 0; i < kMaxInfluences; ++i) {
      const auto added = static_cast<float>(other.weights[i] * weight);
      auto place = static_cast<std::size_t>(std::ranges::find(joints, other.joints[i]) - joints.begin());
      if (place == kMaxInfluences) {
        place = static_cast<std::size_t>(std::ranges::min_element(weights) - weights.begin());
        if (weights[place] >= added) continue;
        joints[place] = other.joints[i];
        weights[place] = 0.0F;
      }
      weights[place] += added;
    }
  }
};
// NOLINTEND(readability-identifier-naming)

/// An attribute of corners as OpenSubdiv takes it: corners that agree at a point share a value, and others are a seam.
struct Channel {
  std::vector<Mixed<glm::vec4>> values;
  std::vector<int> indices;  ///< For each corner of the cage.
};

template <glm::length_t N>
Channel makeChannel(const Surface& surface, const Cage& cage, const Layer<glm::vec<N, float>>& layer) {
  std::vector<std::uint32_t> points;
  std::vector<glm::vec4> values;
  for (const std::uint32_t polygon : cage.polygons) {
    surface.forEachSide(polygon, [&](const Corner& corner, const Corner&) {
      points.push_back(corner.point);
      glm::vec4& value = values.emplace_back(0.0F);
      for (glm::length_t i = 0; i < N; ++i) value[i] += layer.at(corner)[i];
    });
  }
  const std::array columns{std::as_bytes(std::span(points)), std::as_bytes(std::span(values))};
  Channel channel;
  for (const std::uint32_t first : findFirstEqual(columns, points.size())) {
    const bool is_new = first == channel.indices.size();
    channel.indices.push_back(is_new ? static_cast<int>(channel.values.size()) : channel.indices[first]);
    if (is_new) channel.values.push_back({values[first]});
  }
  return channel;
}

template <typename T>
int countOf(const std::vector<T>& values) {
  return static_cast<int>(values.size());
}

std::unique_ptr<osd::TopologyRefiner> refine(const Surface& surface, const Cage& cage,
                                             const std::vector<Channel>& channels) {
  std::vector<int> sizes;
  std::vector<int> corners;
  for (const std::uint32_t polygon : cage.polygons) {
    sizes.push_back(static_cast<int>(surface.polygon_starts[polygon + 1] - surface.polygon_starts[polygon]));
    surface.forEachSide(
        polygon, [&](const Corner& corner, const Corner&) { corners.push_back(static_cast<int>(corner.point)); });
  }
  std::vector<int> edge_ends;
  std::vector<float> edge_sharpness;
  for (const auto& [edge, sharpness] : cage.sharp_edges) {
    edge_ends.insert(edge_ends.end(), {static_cast<int>(edge.first), static_cast<int>(edge.second)});
    edge_sharpness.push_back(static_cast<float>(sharpness));
  }
  std::vector<int> sharp_points;
  std::vector<float> point_sharpness;
  for (std::uint32_t point = 0; !cage.point_sharpness.empty() && point < surface.points.size(); ++point) {
    sharp_points.push_back(static_cast<int>(point));
    point_sharpness.push_back(static_cast<float>(cage.point_sharpness.at({.point = point})));
  }
  std::vector<osd::TopologyDescriptor::FVarChannel> seams(channels.size());
  for (std::size_t i = 0; i < channels.size(); ++i) {
    seams[i].numValues = countOf(channels[i].values);
    seams[i].valueIndices = channels[i].indices.data();
  }

  osd::TopologyDescriptor descriptor;
  descriptor.numVertices = countOf(surface.points);
  descriptor.numFaces = countOf(sizes);
  descriptor.numVertsPerFace = sizes.data();
  descriptor.vertIndicesPerFace = corners.data();
  descriptor.numCreases = countOf(edge_sharpness);
  descriptor.creaseVertexIndexPairs = edge_ends.data();
  descriptor.creaseWeights = edge_sharpness.data();
  descriptor.numCorners = countOf(sharp_points);
  descriptor.cornerVertexIndices = sharp_points.data();
  descriptor.cornerWeights = point_sharpness.data();
  descriptor.numFVarChannels = countOf(seams);
  descriptor.fvarChannels = seams.data();

  sdc::Options rules;
  rules.SetVtxBoundaryInterpolation(cage.keeps_corners ? sdc::Options::VTX_BOUNDARY_EDGE_AND_CORNER
                                                       : sdc::Options::VTX_BOUNDARY_EDGE_ONLY);
  // The outlines of UV charts stay where they were painted, as Maya and Blender have it by default.
  rules.SetFVarLinearInterpolation(sdc::Options::FVAR_LINEAR_BOUNDARIES);
  using Factory = osd::TopologyRefinerFactory<osd::TopologyDescriptor>;
  std::unique_ptr<osd::TopologyRefiner> refiner(
      Factory::Create(descriptor, Factory::Options(sdc::SCHEME_CATMARK, rules)));
  checkData(refiner != nullptr, "its polygons cannot be subdivided");
  osd::TopologyRefiner::UniformOptions options(cage.levels);
  options.fullTopologyInLastLevel = true;
  refiner->RefineUniform(options);
  return refiner;
}

class Subdivider {
 public:
  Subdivider(const Surface& coarse, const Cage& cage) : coarse_(&coarse), cage_(&cage) {
    for (const Layer<glm::vec2>& uvs : coarse.uv_sets) channels_.push_back(makeChannel(coarse, cage, uvs));
    if (!coarse.colors.empty()) channels_.push_back(makeChannel(coarse, cage, coarse.colors));
    refiner_ = refine(coarse, cage, channels_);
  }

  Surface run() && {
    fine_.slots = coarse_->slots;
    fine_.uv_names = coarse_->uv_names;
    appendMixed(std::span(coarse_->points), fine_.points);
    addPolygons();
    for (std::size_t i = 0; i < coarse_->uv_sets.size(); ++i) fine_.uv_sets.push_back(mixChannel<glm::vec2>(i));
    if (!coarse_->colors.empty()) fine_.colors = mixChannel<glm::vec4>(channels_.size() - 1);
    if (!coarse_->deformation.empty()) mixDeformation();

    std::vector<Edge> hard;
    for (int edge = 0; edge < last().GetNumEdges(); ++edge) {
      if (last().GetEdgeSharpness(edge) <= 0.0F) continue;
      const osd::ConstIndexArray ends = last().GetEdgeVertices(edge);
      hard.push_back(edgeBetween(static_cast<std::uint32_t>(ends[0]), static_cast<std::uint32_t>(ends[1])));
    }
    refiner_.reset();
    std::ranges::sort(hard);
    makeNormals(
        fine_, [&](const Edge& edge, std::uint32_t, std::uint32_t) { return !std::ranges::binary_search(hard, edge); });
    return std::move(fine_);
  }

 private:
  [[nodiscard]] const osd::TopologyLevel& last() const { return refiner_->GetLevel(cage_->levels); }

  /// From a value for each point of the cage to one for each of the last level.
  template <typename T>
  [[nodiscard]] std::vector<T> mixPoints(std::vector<T> values) const {
    for (int level = 1; level <= cage_->levels; ++level) {
      std::vector<T> finer(static_cast<std::size_t>(refiner_->GetLevel(level).GetNumVertices()));
      T* to = finer.data();
      osd::PrimvarRefinerReal<double>(*refiner_).Interpolate(level, values.data(), to);
      values = std::move(finer);
    }
    return values;
  }

  template <typename T>
  void appendMixed(std::span<const T> coarse, std::vector<T>& fine) const {
    std::vector<Mixed<glm::dvec3>> values;
    for (const T& each : coarse) values.push_back({each});
    for (const Mixed<glm::dvec3>& each : mixPoints(std::move(values))) fine.emplace_back(each.value);
  }

  void addPolygons() {
    for (int face = 0; face < last().GetNumFaces(); ++face) {
      int ancestor = face;
      for (int level = cage_->levels; level > 0; --level)
        ancestor = refiner_->GetLevel(level).GetFaceParentFace(ancestor);
      const std::uint32_t polygon = cage_->polygons[static_cast<std::size_t>(ancestor)];
      if (!cage_->holes.empty() && cage_->holes.at({.polygon = polygon}) != 0.0) continue;
      faces_.push_back(face);
      for (const int point : last().GetFaceVertices(face))
        fine_.corner_points.push_back(static_cast<std::uint32_t>(point));
      fine_.polygon_starts.push_back(static_cast<std::uint32_t>(fine_.corner_points.size()));
      fine_.polygon_slots.push_back(coarse_->polygon_slots[polygon]);
    }
  }

  template <typename T>
  Layer<T> mixChannel(std::size_t index) {
    const auto channel = static_cast<int>(index);
    std::vector<Mixed<glm::vec4>> values = std::move(channels_[index].values);
    for (int level = 1; level <= cage_->levels; ++level) {
      std::vector<Mixed<glm::vec4>> finer(
          static_cast<std::size_t>(refiner_->GetLevel(level).GetNumFVarValues(channel)));
      Mixed<glm::vec4>* to = finer.data();
      osd::PrimvarRefinerReal<double>(*refiner_).InterpolateFaceVarying(level, values.data(), to, channel);
      values = std::move(finer);
    }
    Layer<T> layer{.key = &Corner::number};
    for (const Mixed<glm::vec4>& each : values) layer.values.emplace_back(each.value);
    for (const int face : faces_) {
      for (const int value : last().GetFaceFVarValues(face, channel)) layer.indices.push_back(value);
    }
    return layer;
  }

  void mixDeformation() {
    const MeshDeformation& from = coarse_->deformation;
    MeshDeformation& to = fine_.deformation;
    to = {.rows = fine_.points.size(),
          .influences = from.influences,
          .morph_count = from.morph_count,
          .dual_joints = from.dual_joints};
    const auto mixTargets = [&](std::span<const glm::vec3> changes, std::vector<glm::vec3>& finer) {
      for (; !changes.empty(); changes = changes.subspan(from.rows)) appendMixed(changes.first(from.rows), finer);
    };
    mixTargets(from.morph_positions, to.morph_positions);
    mixTargets(from.morph_normals, to.morph_normals);
    if (from.influences == 0) return;

    std::vector<MixedJoints> rows(from.rows);
    for (std::size_t i = 0; i < from.weights.size(); ++i) {
      rows[i / from.influences].joints[i % from.influences] = from.joints[i];
      rows[i / from.influences].weights[i % from.influences] = from.weights[i];
    }
    to.influences = kMaxInfluences;
    for (const MixedJoints& row : mixPoints(std::move(rows))) {
      to.joints.insert(to.joints.end(), row.joints.begin(), row.joints.end());
      to.weights.insert(to.weights.end(), row.weights.begin(), row.weights.end());
    }
  }

  const Surface* coarse_;
  const Cage* cage_;
  std::vector<Channel> channels_;  ///< Each set of UVs, and then any colours.
  std::unique_ptr<osd::TopologyRefiner> refiner_;
  std::vector<int> faces_;  ///< Those of the last level that are kept.
  Surface fine_;
};

}  // namespace

void subdivideAsStated(const Document& document, const Object& geometry, Surface& surface) {
  if (const std::optional<Cage> cage = readCage(document, geometry, surface))
    surface = Subdivider(surface, *cage).run();
}

}  // namespace myr::import::fbx
