// myriad_bench_field OUT.myr SIDE MODEL...
//
// Builds a scene for benchmarks: SIDE by SIDE copies of the models in turn, each scaled to two metres and turned, three
// metres apart on a floor. Each copy is a root node. The cameras are "close", "ground" and "aerial".
#include <glm/gtc/matrix_transform.hpp>

#include <cstdio>
#include <cstring>
#include <span>

#include "commands/input.h"
#include "common/contents.h"
#include "common/failure.h"

namespace app {
namespace {

constexpr double kPitch = 3.0;
constexpr double kModelSize = 2.0;

/// The arrays of a MyrSourceDesc, gathered from several sources.
class Field {
 public:
  void addModel(const std::string& path) {
    const MyrSource* source = sources_.emplace_back(openSource(path, {})).get();
    Contents& model = models_.emplace_back(myrGetSourceContents(source));
    for (MyrNode& node : model.instances) node.mesh += count(meshes_);
    for (std::uint32_t i = 0; i < model.mesh_count; ++i) {
      MyrTriangleMesh& mesh = meshes_.emplace_back(get<MyrTriangleMesh>(myrGetSourceMesh, source, i));
      std::vector<std::uint32_t>& own = triangle_materials_.emplace_back();
      for (const std::uint32_t material : MeshView(mesh).materials) own.push_back(material + count(materials_));
      mesh.materials = own.data();
    }
    for (MyrMaterial material : model.materials) {
      for (MyrMap* map : mapsOf(material)) map->image += count(images_);
      materials_.push_back(material);
    }
    for (std::uint32_t i = 0; i < get<MyrContentsInfo>(myrGetContentsInfo, myrGetSourceContents(source)).image_count;
         ++i) {
      images_.push_back(get<MyrImage>(myrGetImage, myrGetSourceContents(source), i));
    }
  }

  void placeCopies(std::uint32_t side) {
    for (std::uint32_t i = 0; i < side * side; ++i) {
      const Contents& model = models_[i % models_.size()];
      const glm::dvec3 size = model.bounds_max - model.bounds_min;
      const glm::dvec3 foot = model.bounds_min + (size * glm::dvec3(0.5, 0.0, 0.5));
      const glm::uvec2 cell(i % side, i / side);
      glm::dmat4 place = glm::translate(glm::dmat4(1.0), glm::dvec3(cell.x, 0.0, -1.0 * cell.y) * kPitch);
      place = glm::rotate(place, i * 2.399963, {0.0, 1.0, 0.0});
      place = glm::scale(place, glm::dvec3(kModelSize / std::max({size.x, size.y, size.z})));
      const std::uint32_t root = count(nodes_);
      addNode(glm::translate(place, -foot));
      for (const MyrNode& part : model.instances) addNode(toMatrix(part.world_from_node), root).mesh = part.mesh;
    }
  }

  void addFloor(std::uint32_t side) {
    static constexpr std::array<float, 12> kCorners{-1, 0, 1, 1, 0, 1, 1, 0, -1, -1, 0, -1};
    static constexpr std::array<std::uint32_t, 6> kIndices{0, 1, 2, 0, 2, 3};
    const double reach = (side + 1) * kPitch / 2.0;
    const glm::dvec3 middle(reach - kPitch, 0.0, kPitch - reach);
    addNode(glm::scale(glm::translate(glm::dmat4(1.0), middle), glm::dvec3(reach))).mesh = count(meshes_);
    meshes_.push_back({.struct_size = sizeof(MyrTriangleMesh),
                       .vertex_count = 4,
                       .triangle_count = 2,
                       .material = count(materials_),
                       .positions = kCorners.data(),
                       .indices = kIndices.data()});
    materials_.push_back(
        {.struct_size = sizeof(MyrMaterial), .base_color = {0.4F, 0.4F, 0.4F, 1.0F}, .roughness = 0.9F});
  }

  void addCamera(const char* name, const glm::dvec3& eye, const glm::dvec3& target) {
    MyrNode& node = addNode(glm::inverse(glm::lookAt(eye, target, {0.0, 1.0, 0.0})));
    node.name = name;
    node.lens = 0;
  }

  [[nodiscard]] myriad::Source toSource() const {
    const MyrLens lens{.struct_size = sizeof lens, .vertical_fov = glm::radians(60.0F), .near_plane = 0.05F};
    const MyrSourceDesc desc{.struct_size = sizeof desc,
                             .mesh_count = count(meshes_),
                             .node_count = count(nodes_),
                             .material_count = count(materials_),
                             .lens_count = 1,
                             .image_count = count(images_),
                             .meshes = meshes_.data(),
                             .nodes = nodes_.data(),
                             .materials = materials_.data(),
                             .lenses = &lens,
                             .images = images_.data()};
    return myriad::Source(get<MyrSource*>(myrCreateSource, &desc));
  }

 private:
  static std::uint32_t count(const auto& elements) { return static_cast<std::uint32_t>(elements.size()); }

  MyrNode& addNode(const glm::dmat4& transform, std::uint32_t parent = MYR_NONE) {
    MyrNode node{.struct_size = sizeof node, .parent = parent, .mesh = MYR_NONE, .lens = MYR_NONE, .skin = MYR_NONE};
    std::memcpy(node.parent_from_node, &transform, sizeof transform);
    return nodes_.emplace_back(node);
  }

  std::vector<myriad::Source> sources_;
  std::vector<Contents> models_;
  std::vector<std::vector<std::uint32_t>> triangle_materials_;
  std::vector<MyrTriangleMesh> meshes_;
  std::vector<MyrMaterial> materials_;
  std::vector<MyrImage> images_;
  std::vector<MyrNode> nodes_;
};

void buildField(std::span<char*> arguments) {
  const long side = arguments.size() < 4 ? 0 : std::strtol(arguments[2], nullptr, 10);
  if (side < 1 || side > 1024) throw Failure("usage: myriad_bench_field OUT.myr SIDE MODEL...");
  Field field;
  for (const char* path : arguments.subspan(3)) field.addModel(path);
  field.placeCopies(static_cast<std::uint32_t>(side));
  field.addFloor(static_cast<std::uint32_t>(side));
  field.addCamera("close", {1.4, 1.7, 2.6}, {3.0, 0.6, -2.0});
  field.addCamera("ground", {-1.5, 3.5, 1.5}, {30.0, -8.0, -37.0});
  field.addCamera("aerial", {2.0, 26.0, -2.0}, {30.0, 0.0, -30.0});
  buildAsset(field.toSource().get(), "the field", arguments[1], {});
}

}  // namespace
}  // namespace app

int main(int count, char** arguments) {
  try {
    app::buildField({arguments, static_cast<std::size_t>(count)});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());  // NOLINT(modernize-use-std-print)
    return 1;
  }
}
