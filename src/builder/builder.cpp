#include "builder/builder.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>

#include "builder/mesh_builder.h"
#include "core/error.h"

namespace myr::builder {
namespace {

/// About how many texels are built in the time of one triangle.
constexpr std::size_t kTexelsPerTriangle = 64;

/// Passes progress and warnings from many threads to the caller, one at a time.
class Reporter {
 public:
  Reporter(const Source& source, const BuildOptions& options) : options_(&options) {
    for (const TriangleMesh& mesh : source.meshes) expected_ += 2 * mesh.triangles.size();
    for (const SourceImage& each : source.images) expected_ += each.image.texels.size() / kTexelsPerTriangle;
  }

  void advance(std::size_t triangles) {
    const std::scoped_lock lock(mutex_);
    done_ += triangles;
    const float fraction = std::min(static_cast<float>(done_) / static_cast<float>(expected_), 0.99F);
    cancelled_ = cancelled_ || !options_->progress(fraction);
    if (cancelled_) fail(ErrorCode::kCancelled, "the build was cancelled");
  }

  void warn(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    options_->warn(message);
  }

 private:
  const BuildOptions* options_;
  std::mutex mutex_;
  std::size_t expected_ = 0;
  std::size_t done_ = 0;
  bool cancelled_ = false;
};

/// For each mesh, the most that any of its nodes, or their joints, enlarges it; 1 if none shows it.
std::vector<double> largestScales(const Source& source) {
  std::vector<double> scales(source.meshes.size());
  const std::vector<glm::dmat4> world = source.scene.worldTransforms();
  for (std::size_t i = 0; i < world.size(); ++i) {
    const SceneNode& node = source.scene.nodes[i];
    if (node.mesh == kNone) continue;
    for (const glm::dmat4& transform : source.scene.placements(i, world)) {
      scales[node.mesh] = std::max(scales[node.mesh], maxScale(glm::dmat3(transform)));
    }
  }
  std::ranges::replace(scales, 0.0, 1.0);
  return scales;
}

/// A grid that would collapse the whole mesh is refined until something is left: a precision is an upper limit.
QuantizedMesh quantizeToSomething(const TriangleMesh& mesh, double precision, const WarningSink& warn) {
  QuantizedMesh quantized = quantizeMesh(mesh, precision, warn);
  if (quantized.patch.indices.empty()) quantized = quantizeMesh(mesh, 0.0, warn);
  checkData(!quantized.patch.indices.empty(), "its triangles are too small for its size");
  return quantized;
}

format::BuiltImage buildImage(const SourceImage& source) {
  const std::vector<Image> levels = makeMipChain(source.image);
  const std::vector<std::vector<format::ImagePiece>> plan = format::planImagePages(levels.front().size);
  format::BuiltImage built{.name = source.name,
                           .size = levels.front().size,
                           .kind = source.image.kind,
                           .mean = levels.back().texels.front(),
                           .pages = std::vector<format::StoredImagePage>(plan.size())};
  tbb::parallel_for(std::size_t{0}, plan.size(),
                    [&](std::size_t i) { built.pages[i] = format::StoredImagePage(levels, plan[i]); });
  return built;
}

}  // namespace

void buildAsset(const Source& source, const std::string& path, const BuildOptions& options) {
  source.validate();
  const std::vector<double> scales = largestScales(source);
  Reporter reporter(source, options);
  std::vector<format::BuiltMesh> built(source.meshes.size());
  std::vector<format::BuiltImage> images(source.images.size());

  const auto buildOneMesh = [&](std::size_t i) {
    const TriangleMesh& mesh = source.meshes[i];
    const std::string place = mesh.name.empty() ? formatted("mesh {}", i) : formatted("mesh \"{}\"", mesh.name);
    const WarningSink warn = [&](const std::string& message) { reporter.warn(place + ": " + message); };
    within(place, [&] {
      const QuantizedMesh quantized = quantizeToSomething(mesh, options.precision / scales[i], warn);
      built[i] = buildMesh(
          quantized, Skeleton(source.scene, static_cast<std::uint32_t>(i), quantized), source.scene.materials,
          [&](std::size_t triangles) { reporter.advance(triangles); }, warn);
    });
    built[i].hierarchy.name = mesh.name;
    built[i].hierarchy.source_triangles = static_cast<std::uint32_t>(mesh.triangles.size());
  };
  const auto buildOneImage = [&](std::size_t i) {
    images[i] = buildImage(source.images[i]);
    reporter.advance(source.images[i].image.texels.size() / kTexelsPerTriangle);
  };
  const auto cores = static_cast<std::uint32_t>(tbb::info::default_concurrency());
  tbb::task_arena arena(static_cast<int>(options.threads == 0 ? cores : std::min(options.threads, cores)));
  arena.execute([&] {
    tbb::parallel_invoke([&] { tbb::parallel_for(std::size_t{0}, built.size(), buildOneMesh); },
                         [&] { tbb::parallel_for(std::size_t{0}, images.size(), buildOneImage); });
  });

  format::writeAsset(path, built, images, source.scene);
  options.progress(1.0F);
}

}  // namespace myr::builder
