#include "import/fbx/still_scene.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/error.h"
#include "import/fbx/still_materials.h"
#include "import/fbx/still_mesh.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

constexpr glm::dvec3 kOnes(1.0);
/// About what the corner of a polygon takes, before it is cleaned.
constexpr std::uint64_t kBytesPerCorner = 48;

glm::dmat4 moved(const glm::dvec3& offset) { return glm::translate(glm::dmat4(1.0), offset); }

glm::dmat4 turned(const glm::dvec3& degrees, std::size_t order = 0) {
  constexpr std::array<glm::ivec3, 7> kOrders{
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}, {0, 1, 2}}};
  glm::dmat4 rotation(1.0);
  for (int step = 2; step >= 0; --step) {
    const int axis = kOrders[order][step];
    rotation = glm::rotate(rotation, glm::radians(degrees[axis]), glm::dmat3(1.0)[axis]);
  }
  return rotation;
}

glm::dmat4 localTransform(const Record& model) {
  const auto get = [&](const char* name) { return property(model, name); };
  const glm::dmat4 rotation = turned(get("PreRotation")) *
                              turned(get("Lcl Rotation"), toIndex(get("RotationOrder").x, 7, "rotation orders")) *
                              glm::transpose(turned(get("PostRotation")));
  const glm::dmat4 to_scaling_pivot = moved(get("Lcl Translation") + get("RotationOffset") + get("RotationPivot")) *
                                      rotation *
                                      moved(get("ScalingOffset") + get("ScalingPivot") - get("RotationPivot"));
  return glm::scale(to_scaling_pivot, property(model, "Lcl Scaling", kOnes)) * moved(-get("ScalingPivot"));
}

/// It moves a model's shape, and not its children.
glm::dmat4 geometricTransform(const Record& model) {
  return glm::scale(moved(property(model, "GeometricTranslation")) * turned(property(model, "GeometricRotation")),
                    property(model, "GeometricScaling", kOnes));
}

/// To metres, with +Y up.
glm::dmat4 worldFromFile(const Record& settings) {
  glm::dmat3 rows(0.0);
  int row = 0;
  for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    rows[row][static_cast<int>(toIndex(property(settings, axis, glm::dvec3(row)).x, 3, "axes"))] =
        property(settings, axis + "Sign", kOnes).x;
    ++row;
  }
  return glm::transpose(rows) * (0.01 * property(settings, "UnitScaleFactor", kOnes).x);
}

class StillReader {
 public:
  StillReader(ImportJob& job, const Objects& objects) : job_(&job), source_(&job.source()), objects_(&objects) {}

  void read() && {
    source_->scene.materials.emplace_back();  // for polygons that name none
    materials_ = readStillMaterials(*job_, *objects_);

    const File& file = objects_->file();
    const Record& settings = (file.is_old ? file.root.child("Objects") : file.root).child("GlobalSettings");
    std::vector<std::pair<const Record*, std::uint32_t>> queue{
        {&objects_->top(), addNode({.parent_from_node = worldFromFile(settings)})}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const auto [owner, parent] = queue[next];
      for (const Link& link : objects_->linksOf(*owner)) {
        if (link.isPart("Model")) queue.emplace_back(link.object, addModel(*link.object, parent));
      }
    }
  }

 private:
  using Slots = std::vector<std::uint32_t>;

  /// A geometry as it was first read.
  struct Original {
    std::uint32_t mesh = 0;
    Slots slots;  ///< Of each triangle.
  };

  std::uint32_t addNode(SceneNode node) {
    source_->scene.nodes.push_back(std::move(node));
    return static_cast<std::uint32_t>(source_->scene.nodes.size() - 1);
  }

  std::uint32_t addModel(const Record& model, std::uint32_t parent) {
    const std::string name = objects_->nameOf(model);
    return within(quote(name), [&] {
      const std::uint32_t node = addNode({.name = name, .parent_from_node = localTransform(model), .parent = parent});
      Slots materials;
      for (const Link& link : objects_->linksOf(model)) {
        if (link.isPart("Material")) materials.push_back(materials_.at(link.object));
      }
      for (const Record* geometry : objects_->geometriesOf(model)) {
        if (objects_->kindOf(*geometry) != "Mesh") continue;
        job_->unpack(1, sizeof(SceneNode) + name.size() + (sizeof(Record) * propertiesOf(model).size()));
        addNode({.name = name,
                 .parent_from_node = geometricTransform(model),
                 .parent = node,
                 .mesh = useMesh(*geometry, materials, name)});
      }
      return node;
    });
  }

  /// Models share a mesh if they have its geometry, and the same material in each slot.
  std::uint32_t useMesh(const Record& geometry, const Slots& materials, const std::string& name) {
    std::vector<TriangleMesh>& meshes = source_->meshes;
    const auto number = static_cast<std::uint32_t>(meshes.size());
    job_->unpack(materials.size(), sizeof(std::uint32_t));
    if (const auto [known, is_new] = meshes_.try_emplace({&geometry, materials}, number); !is_new) return known->second;

    const auto [entry, is_first] = originals_.try_emplace(&geometry, Original{.mesh = number});
    Original& original = entry->second;
    if (!is_first) job_->unpack(meshes[original.mesh].positions.size() + 1, kBytesPerCorner);
    TriangleMesh mesh = is_first ? readStillMesh(*job_, geometry) : meshes[original.mesh];
    if (is_first) original.slots = mesh.materials;
    std::ranges::transform(original.slots, mesh.materials.begin(),
                           [&](std::uint32_t slot) { return slot < materials.size() ? materials[slot] : 0; });
    mesh.name = name;
    meshes.push_back(std::move(mesh));
    return number;
  }

  ImportJob* job_;
  Source* source_;
  const Objects* objects_;
  std::map<const Record*, std::uint32_t> materials_;
  std::map<const Record*, Original> originals_;
  std::map<std::pair<const Record*, Slots>, std::uint32_t> meshes_;
};

}  // namespace

void readStillScene(ImportJob& job, const Objects& objects) { StillReader(job, objects).read(); }

}  // namespace myr::import::fbx
