// myriad_bench_builder MODEL...
//
// Builds each model on one thread, and measures its cuts of a tenth and a hundredth of the triangles against the
// source. Distances are from 200,000 points each way, spread by area, to the nearest point that Embree finds. They are
// given in thousandths of the diagonal of the model's box.
//
// For the models in kPeer, the cuts have the triangle counts of meshoptimizer's clusterlod.h, and are compared with it.
#include <embree4/rtcore.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <memory>
#include <numeric>
#include <random>
#include <span>
#include <utility>

#include "commands/input.h"
#include "common/build_cache.h"
#include "common/failure.h"
#include "export/scene_cut.h"

namespace app {
namespace {

constexpr std::size_t kPoints = 200'000;

struct Row {
  std::string_view model;
  std::uint64_t triangles = 0;
  double mean = 0.0;
};

/// Measured in the same way at its commit b5b2c43, with default settings for 128 triangles, normals weighted 0.5, UV
/// seams protected, and each file flattened to one mesh.
constexpr auto kPeer = std::to_array<Row>({{"dragon_202k", 19708, 0.327},
                                           {"dragon_202k", 1560, 2.95},
                                           {"three_graces_425k", 41964, 0.308},
                                           {"three_graces_425k", 4022, 2.03},
                                           {"bunny_69k", 6025, 0.558},
                                           {"bunny_69k", 539, 4.79},
                                           {"tree_stump", 3487, 1.08},
                                           {"tree_stump", 301, 4.70},
                                           {"flight_helmet", 8917, 1.12},
                                           {"flight_helmet", 316, 8.54},
                                           {"steampunk_robot", 703, 12.5},
                                           {"steampunk_robot", 78, 52.7}});

using Triangle = glm::mat3;

float distanceTo(const Triangle& triangle, const glm::dvec3& point) {
  const glm::dmat3 corners = triangle;
  const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  double nearest = INFINITY;
  bool is_over = normal != glm::dvec3(0.0);
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
    const glm::dvec3 offset = point - corners[i];
    const double along = std::fmin(std::fmax(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0), 1.0);
    nearest = std::min(nearest, glm::distance(offset, edge * along));
    is_over = is_over && glm::dot(glm::cross(edge, offset), normal) >= 0.0;
  }
  return static_cast<float>(is_over ? std::abs(glm::dot(point - corners[0], glm::normalize(normal))) : nearest);
}

class Soup {
 public:
  Soup(RTCDevice device, std::vector<Triangle> triangles)
      : triangles_(std::move(triangles)), scene_(rtcNewScene(device), rtcReleaseScene) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::size_t count = triangles_.size();
    std::ranges::copy(triangles_,
                      static_cast<Triangle*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                     RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 3 * count)));
    const std::span indices(static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
                                geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(glm::uvec3), count)),
                            3 * count);
    std::iota(indices.begin(), indices.end(), 0);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_.get());
    for (const Triangle& each : triangles_) {
      areas_.push_back((areas_.empty() ? 0.0 : area()) +
                       (glm::length(glm::cross(each[1] - each[0], each[2] - each[0])) / 2.0));
    }
  }

  [[nodiscard]] double area() const { return areas_.back(); }
  [[nodiscard]] std::size_t size() const { return triangles_.size(); }

  void addDistancesTo(const Soup& other, std::vector<float>& distances) const {
    std::mt19937 random(1);  // NOLINT(*-random-generator-seed, cert-*): every run takes the same points
    std::uniform_real_distribution<double> unit;
    for (std::size_t i = 0; i < kPoints; ++i) {
      const auto found = std::ranges::lower_bound(areas_, (static_cast<double>(i) + unit(random)) / kPoints * area());
      glm::vec2 shares{unit(random), unit(random)};
      if (shares.x + shares.y > 1.0F) shares = 1.0F - shares;
      const Triangle& triangle = triangles_[static_cast<std::size_t>(found - areas_.begin())];
      distances.push_back(other.distanceFrom(triangle * glm::vec3(shares, 1.0F - shares.x - shares.y)));
    }
  }

 private:
  [[nodiscard]] float distanceFrom(const glm::vec3& point) const {
    const auto visit = [](RTCPointQueryFunctionArguments* found) {
      RTCPointQuery& query = *found->query;
      const Triangle& triangle = (*static_cast<std::span<const Triangle>*>(found->userPtr))[found->primID];
      const float distance = distanceTo(triangle, {query.x, query.y, query.z});
      return distance < std::exchange(query.radius, std::min(query.radius, distance));
    };
    RTCPointQuery query{.x = point.x, .y = point.y, .z = point.z, .time = 0.0F, .radius = INFINITY};
    RTCPointQueryContext context{};
    rtcInitPointQueryContext(&context);
    std::span<const Triangle> triangles = triangles_;
    rtcPointQuery(scene_.get(), &query, &context, visit, &triangles);
    return query.radius;
  }

  std::vector<Triangle> triangles_;
  std::vector<double> areas_;  ///< Running sums.
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

/// Takes a model's box to one around the origin with a diagonal of 1000.
struct Frame {
  explicit Frame(const Contents& contents)
      : middle((contents.bounds_min + contents.bounds_max) / 2.0),
        scale(1000.0 / glm::distance(contents.bounds_min, contents.bounds_max)) {}

  template <typename Mesh>
  void add(const Mesh& mesh, const glm::dmat4& transform, std::vector<Triangle>& triangles) const {
    const auto at = [&](std::uint32_t i) {
      return (glm::dvec3(transform * glm::dvec4(mesh.origin + glm::dvec3(mesh.positions[i]), 1.0)) - middle) * scale;
    };
    for (const glm::uvec3& corners : mesh.triangles)
      triangles.emplace_back(at(corners.x), at(corners.y), at(corners.z));
  }

  glm::dvec3 middle;
  double scale;
};

class Bench {
 public:
  void measure(const std::string& input) {
    const std::string name = std::filesystem::path(input).stem().string();
    const myriad::Source source = openSource(input, {});
    const Contents contents(myrGetSourceContents(source.get()));
    const Frame frame(contents);
    std::vector<Triangle> triangles;
    for (const MyrNode& node : contents.instances) {
      frame.add(MeshView(get<MyrTriangleMesh>(myrGetSourceMesh, source.get(), node.mesh)),
                toMatrix(node.world_from_node), triangles);
    }
    const Soup truth(device_.get(), std::move(triangles));
    const myriad::Asset asset = build(source.get(), name);

    std::vector<Row> rows;
    std::ranges::copy_if(kPeer, std::back_inserter(rows), [&](const Row& row) { return row.model == name; });
    if (rows.empty()) rows = {{name, truth.size() / 10}, {name, truth.size() / 100}};
    for (const Row& row : rows) measureCut(SceneCuts(asset.get()), row, frame, truth);
  }

  void print() const {
    std::puts(("| Model | Triangles | Mean distance | Over the peer's | Error | 99.9% over error | Largest over error "
               "| Area kept |\n" +
               cuts_)
                  .c_str());
    if (compared_ > 0)
      std::puts(formatted("Geometric mean over the peer's: {:.3f}\n", std::exp(log_ratios_ / compared_)).c_str());
    std::puts(("| Model | Bytes a triangle | Million triangles a second |\n" + builds_).c_str());
  }

 private:
  myriad::Asset build(const MyrSource* source, const std::string& name) {
    const std::string path =
        (std::filesystem::temp_directory_path() / formatted("myriad-{}.myr", std::random_device()())).string();
    const std::clock_t start = std::clock();
    buildAsset(source, name, path, {.threads = 1});
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    myriad::Asset asset = openAssetFile(path);
    std::error_code ignored;
    std::filesystem::remove(path, ignored);

    double triangles = 0.0;
    for (std::uint32_t i = 0; i < Contents(myrGetSourceContents(source)).mesh_count; ++i) {
      triangles += get<MyrTriangleMesh>(myrGetSourceMesh, source, i).triangle_count;
    }
    const auto bytes = static_cast<double>(get<MyrAssetInfo>(myrGetAssetInfo, asset.get()).geometry_bytes);
    builds_ += formatted("| {} | {:.2f} | {:.3f} |\n", name, bytes / triangles, triangles / seconds / 1.0e6);
    return asset;
  }

  void measureCut(const SceneCuts& cuts, const Row& row, const Frame& frame, const Soup& truth) {
    const double max_error = cuts.errorWithin(row.triangles);
    std::vector<Triangle> triangles;
    frame.add(cuts.extract(max_error), glm::dmat4(1.0), triangles);
    const Soup cut(device_.get(), std::move(triangles));
    std::vector<float> distances;
    cut.addDistancesTo(truth, distances);
    truth.addDistancesTo(cut, distances);
    std::ranges::sort(distances);

    const double mean = std::accumulate(distances.begin(), distances.end(), 0.0) / (2.0 * kPoints);
    const double error = cuts.measure(max_error).error * frame.scale;
    // Each mesh keeps a root, so a scene of many may not get down to the peer's count.
    const bool compares = row.mean > 0.0 && cut.size() <= row.triangles;
    if (compares) {
      log_ratios_ += std::log(mean / row.mean);
      ++compared_;
    }
    cuts_ += formatted("| {} | {} of {} | {:.3g} | {} | {:.3g} | {:.2f} | {:.2f} | {:.0f}% |\n", row.model, cut.size(),
                       row.triangles, mean, compares ? formatted("{:.2f}", mean / row.mean) : "", error,
                       distances[distances.size() * 999 / 1000] / error, distances.back() / error,
                       100.0 * cut.area() / truth.area());
  }

  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::string cuts_;
  std::string builds_;
  double log_ratios_ = 0.0;
  int compared_ = 0;
};

}  // namespace
}  // namespace app

int main(int count, char** arguments) {
  try {
    if (count < 2) throw app::Failure("usage: myriad_bench_builder MODEL...");
    app::Bench bench;
    for (const char* input : std::span(arguments, static_cast<std::size_t>(count)).subspan(1)) bench.measure(input);
    bench.print();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());  // NOLINT(modernize-use-std-print)
    return 1;
  }
}
