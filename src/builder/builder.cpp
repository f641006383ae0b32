#include "builder/builder.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "builder/images.h"
#include "builder/impostor.h"
#include "builder/lod_bounds.h"
#include "builder/mesh_builder.h"
#include "builder/plant.h"
#include "builder/ranks.h"
#include "core/error.h"

namespace myr::builder {
namespace {

/// About how many texels are built in the time of one triangle.
constexpr std::size_t kTexelsPerTriangle = 64;
/// A mesh that would make fewer is built whole.
constexpr std::size_t kLeastBlocks = 4;

/// Passes progress and warnings from many threads to the caller, one at a time.
class Reporter {
 public:
  Reporter(const Source& source, const BuildOptions& options) : options_(&options) {
    for (const TriangleMesh& mesh : source.meshes) expected_ += 2 * mesh.triangles.size();
    for (const SourceImage& each : source.images) expected_ += texelCount(each.image.size) / kTexelsPerTriangle;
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
    warnings_.insert(message);
  }

  /// Those of the source, and then those of the build, in an order that does not depend on the threads.
  [[nodiscard]] std::vector<std::string> allWarnings(const Source& source) const {
    std::vector<std::string> all = source.warnings;
    all.insert(all.end(), warnings_.begin(), warnings_.end());
    return all;
  }

 private:
  const BuildOptions* options_;
  std::mutex mutex_;
  std::set<std::string> warnings_;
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

/// Whether a mesh has many pieces, none of which carries another, as in a wall and unlike in a figure.
bool hasLoosePieces(const SceneDescription& scene, std::uint32_t index, const QuantizedMesh& mesh) {
  constexpr std::size_t kLeastLoosePieces = 32;
  if (!mesh.has_pieces || mesh.deformations.bones.size() < kLeastLoosePieces || !scene.clips.empty()) return false;
  const auto shown = std::ranges::find(scene.nodes, index, &SceneNode::mesh);
  if (shown == scene.nodes.end() || shown->skin == kNone) return true;
  const std::vector<std::uint32_t>& joints = scene.skins[shown->skin].joints;
  const auto isSibling = [&](std::uint32_t joint) {
    return scene.nodes[joint].parent == scene.nodes[joints[0]].parent;
  };
  return std::ranges::all_of(joints, isSibling);
}

class AssetBuilder {
 public:
  AssetBuilder(const Source& source, const BuildOptions& options)
      : source_(&source),
        options_(&options),
        reporter_(source, options),
        scales_(largestScales(source)),
        settings_(proxy::findSettings(source)),
        plants_(findPlants(source, options.foliage)),
        surveys_(source.meshes.size()),
        meshes_(source.meshes.size()),
        spheres_(source.meshes.size()),
        levels_(source.images.size()),
        thumbnails_(source.images.size()) {}

  void build(const std::string& path) && {
    const std::vector<bool> on_plants = findImagesOfPlants();
    const auto noteBuilt = [&](std::size_t i, std::vector<Image> levels) {
      reporter_.advance(levels.front().texels.size() / kTexelsPerTriangle);
      thumbnails_[i] = thumbnailOf(levels);
      if (on_plants[i]) levels_[i] = std::move(levels);
    };
    tbb::parallel_invoke([&] { surveyMeshes(); }, [&] { images_ = buildImages(*source_, noteBuilt); });
    tbb::parallel_for(std::size_t{0}, meshes_.size(), [&](std::size_t i) { buildOneMesh(i); });
    addImpostors();
    format::writeAsset(path, meshes_, images_, source_->scene, reporter_.allWarnings(*source_));
  }

 private:
  [[nodiscard]] std::vector<bool> findImagesOfPlants() const {
    std::vector<bool> images(source_->images.size());
    for (std::size_t i = 0; i < plants_.size(); ++i) {
      if (!plants_[i]) continue;
      for (const std::uint32_t material : source_->meshes[i].materials) {
        for (const Map& map : source_->scene.materials[material].maps) {
          if (map.image != kNone) images[map.image] = true;
        }
      }
    }
    return images;
  }

  void surveyMeshes() {
    tbb::parallel_for(std::size_t{0}, meshes_.size(), [&](std::size_t i) {
      surveys_[i] = Survey(source_->meshes[i], source_->scene.materials, plants_[i].has_value());
      reporter_.advance(0);
    });
    rankLayers(*source_, surveys_);
  }

  void buildOneMesh(std::size_t i) {
    const TriangleMesh& mesh = source_->meshes[i];
    const std::string place = mesh.name.empty() ? formatted("mesh {}", i) : formatted("mesh \"{}\"", mesh.name);
    const MeshJob job{.source = source_,
                      .index = static_cast<std::uint32_t>(i),
                      .thumbnails = thumbnails_,
                      .setting = settings_[i],
                      .done = [&](std::size_t triangles) { reporter_.advance(triangles); },
                      .warn = [&](const std::string& message) { reporter_.warn(place + ": " + message); }};
    within(place, [&] { meshes_[i] = buildGeometry(job); });
    meshes_[i].hierarchy.name = mesh.name;
    meshes_[i].hierarchy.source_triangles = static_cast<std::uint32_t>(mesh.triangles.size());
  }

  format::BuiltMesh buildGeometry(const MeshJob& job) {
    const TriangleMesh& mesh = source_->meshes[job.index];
    const std::optional<FoundPlant>& plant = plants_[job.index];
    if (!mesh.deformation.empty() && job.index < options_->foliage.size() &&
        options_->foliage[job.index] == Foliage::kAll) {
      job.warn("it has joints or morph targets, so it is not built as foliage");
    }
    const double precision = options_->precision / scales_[job.index];
    const MeshUvs uvs(*source_, mesh, job.warn);
    const Survey survey = std::exchange(surveys_[job.index], {});
    Grid grid(mesh, survey, precision);
    const Quantizer quantizer{.mesh = &mesh, .survey = &survey, .uvs = &uvs, .grid = &grid};
    if (!plant && mesh.deformation.empty() && mesh.triangles.size() > kLeastBlocks * options_->block_triangles) {
      std::optional<format::BuiltMesh> built = buildMeshInBlocks(job, quantizer, options_->block_triangles);
      if (built) return std::move(*built);
    }
    QuantizedMesh quantized = quantizer.whole();
    // A precision is an upper limit, so one that would collapse the whole mesh is passed over.
    if (quantized.patch.indices.empty()) {
      grid = Grid(mesh, survey, 0.0);
      quantized = quantizer.whole();
    }
    checkData(!quantized.patch.indices.empty(), "its triangles are too small for its size");
    quantized.deformations.pieces_merge = hasLoosePieces(source_->scene, job.index, quantized);
    if (!plant) return buildMesh(job, std::move(quantized), std::nullopt);
    spheres_[job.index] = boundVertices(quantized.patch.vertices).sphere;
    const format::Plant on_grid = plant->onGridOf(quantized);
    return buildMesh(job, std::move(quantized), on_grid);
  }

  /// Their atlases follow the model's own images, in the order of the meshes.
  void addImpostors() {
    std::vector<std::array<format::BuiltImage, 2>> atlases(meshes_.size());
    tbb::parallel_for(std::size_t{0}, meshes_.size(), [&](std::size_t i) {
      std::optional<format::Plant>& plant = meshes_[i].hierarchy.plant;
      if (!plant) return;
      reporter_.advance(0);
      std::optional<BakedImpostor> baked =
          bakeImpostor(meshes_[i], spheres_[i], source_->scene.materials, levels_, options_->atlas);
      if (!baked) return;
      plant->impostor = baked->record;
      atlases[i] = {packImage("", makeMipChain(std::move(baked->color)), std::nullopt),
                    packImage("", makeMipChain(std::move(baked->shape)), std::nullopt)};
    });
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
      std::optional<format::Plant>& plant = meshes_[i].hierarchy.plant;
      if (!plant || !plant->impostor) continue;
      plant->impostor->color_image = static_cast<std::uint32_t>(images_.size());
      plant->impostor->shape_image = plant->impostor->color_image + 1;
      std::ranges::move(atlases[i], std::back_inserter(images_));
    }
  }

  const Source* source_;
  const BuildOptions* options_;
  Reporter reporter_;
  std::vector<double> scales_;
  std::vector<proxy::Setting> settings_;
  std::vector<std::optional<FoundPlant>> plants_;
  std::vector<Survey> surveys_;  ///< Each until its mesh is built.
  std::vector<format::BuiltMesh> meshes_;
  std::vector<glm::vec4> spheres_;  ///< Around each plant at full detail.
  std::vector<format::BuiltImage> images_;
  std::vector<std::vector<Image>> levels_;  ///< Of the images that impostors are baked from.
  std::vector<Thumbnail> thumbnails_;
};

}  // namespace

void buildAsset(const Source& source, const std::string& path, const BuildOptions& options) {
  source.validate();
  const auto cores = static_cast<std::uint32_t>(tbb::info::default_concurrency());
  tbb::task_arena arena(static_cast<int>(options.threads == 0 ? cores : std::min(options.threads, cores)));
  arena.execute([&] { AssetBuilder(source, options).build(path); });
  options.progress(1.0F);
}

}  // namespace myr::builder
