// The default scene of a glTF 2.0 file: its nodes, the meshes that they use, cameras, lights, skins and clips.
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numbers>

#include "core/error.h"
#include "import/deformations.h"
#include "import/gltf/accessor.h"
#include "import/gltf/animation.h"
#include "import/gltf/flat_shading.h"
#include "import/gltf/lights.h"
#include "import/gltf/material_table.h"
#include "import/gltf/primitive.h"
#include "import/mesh_parts.h"
#include "import/readers.h"

namespace myr::import {
namespace gltf {
namespace {

/// Nothing if it has no field of view, or one in degrees.
std::optional<Camera> readCamera(const Json& json) {
  const bool orthographic = json["type"].text() == "orthographic";
  const Json lens = json[orthographic ? "orthographic" : "perspective"];
  const Camera camera{.name = json["name"].text(),
                      .vertical_fov = lens["yfov"].factor(0.0F),
                      .orthographic_height = 2.0F * std::abs(lens["ymag"].factor(0.0F)),
                      .near_plane = lens["znear"].factor(0.0F),
                      .far_plane = lens["zfar"].factor(0.0F)};
  const bool sees = orthographic ? camera.orthographic_height > 0.0F
                                 : camera.vertical_fov > 0.0F && camera.vertical_fov < std::numbers::pi_v<float>;
  return sees ? std::optional(camera) : std::nullopt;
}

void readTransform(const Json& json, SceneNode& node) {
  if (json["matrix"]) {
    node.parent_from_node = glm::make_mat4(json["matrix"].numbers(16).data());
  } else if (json["translation"] || json["rotation"] || json["scale"]) {
    node.place(json["translation"].vector(glm::dvec3(0.0)), json["rotation"].vector(glm::dvec4(0.0, 0.0, 0.0, 1.0)),
               json["scale"].vector(glm::dvec3(1.0)));
  }
}

class SceneReader {
 public:
  explicit SceneReader(ImportJob& job)
      : job_(&job),
        scene_(&job.source().scene),
        document_(job),
        materials_(document_),
        lights_(readLights(document_)),
        nodes_(document_.root()["nodes"].items()),
        meshes_(document_.root()["meshes"].items()),
        node_numbers_(nodes_.size(), kNone),
        mesh_numbers_(meshes_.size(), kNone) {}

  void read() && {
    readCameras();

    const std::vector<std::uint32_t> order = readNodes();
    readSkins();
    scene_->clips = readClips(*job_, document_, node_numbers_);
    for (const std::uint32_t node : order) {
      if (!is_visible_[node_numbers_[node]]) continue;
      within(formatted("node {}", node), [&] {
        attachMesh(node);
        attachLight(node);
      });
    }
    checkData(!job_->source().meshes.empty() || std::ranges::count(is_visible_, false) == 0,
              "it has no faces but in nodes that KHR_node_visibility hides");
    if (nodes_.empty()) {  // a bare library of meshes
      for (std::uint32_t mesh = 0; mesh < meshes_.size(); ++mesh) scene_->nodes.push_back({.mesh = useMesh(mesh)});
    }
    std::move(materials_).finish();
  }

 private:
  /// The default scene's roots; without scenes, every node that is no other's child.
  [[nodiscard]] std::vector<std::uint32_t> findRoots() const {
    std::vector<std::uint32_t> roots;
    const Json& root = document_.root();
    if (const std::vector<Json> scenes = root["scenes"].items(); !scenes.empty()) {
      const Json& scene = scenes[root["scene"] ? root["scene"].index(scenes.size()) : 0];
      for (const Json& node : scene["nodes"].items()) roots.push_back(node.index(nodes_.size()));
      return roots;
    }
    std::vector<bool> is_child(nodes_.size());
    for (const Json& node : nodes_) {
      for (const Json& child : node["children"].items()) is_child[child.index(nodes_.size())] = true;
    }
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      if (!is_child[node]) roots.push_back(node);
    }
    return roots;
  }

  /// Breadth first, so that parents come first and depth costs no stack. Returns the file's nodes in that order.
  std::vector<std::uint32_t> readNodes() {
    std::vector<std::uint32_t> order;
    const auto add = [&](std::uint32_t node, std::uint32_t parent) {
      checkData(node_numbers_[node] == kNone, "node {} has two parents, or is its own ancestor", node);
      node_numbers_[node] = static_cast<std::uint32_t>(order.size());
      order.push_back(node);
      const Json& json = nodes_[node];
      scene_->nodes.push_back(
          {.name = json["name"].text(),
           .parent = parent,
           .camera = json["camera"] ? camera_numbers_[json["camera"].index(camera_numbers_.size())] : kNone});
      readTransform(json, scene_->nodes.back());
      const Json visible = json["extensions"]["KHR_node_visibility"]["visible"];
      is_visible_.push_back((parent == kNone || is_visible_[parent]) && (!visible || visible.flag()));
    };
    for (const std::uint32_t root : findRoots()) add(root, kNone);
    for (std::uint32_t parent = 0; parent < order.size(); ++parent) {
      for (const Json& child : nodes_[order[parent]]["children"].items()) add(child.index(nodes_.size()), parent);
    }
    checkData(order.size() == nodes_.size() || !document_.root()["scenes"].items().empty(), "its nodes form a cycle");
    return order;
  }

  void readCameras() {
    for (const Json& json : document_.root()["cameras"].items()) {
      const std::optional<Camera> camera = readCamera(json);
      camera_numbers_.push_back(camera ? static_cast<std::uint32_t>(scene_->cameras.size()) : kNone);
      if (camera) scene_->cameras.push_back(*camera);
    }
    job_->skip("cameras with no valid field of view", camera_numbers_.size() - scene_->cameras.size());
  }

  void readSkins() {
    for (const Json& json : document_.root()["skins"].items()) {
      std::optional<Skin> skin =
          within(formatted("skin {}", skin_numbers_.size()), [&] { return readSkin(document_, json, node_numbers_); });
      skin_numbers_.push_back(skin ? static_cast<std::uint32_t>(scene_->skins.size()) : kNone);
      if (skin) scene_->skins.push_back(std::move(*skin));
    }
    job_->skip("skins whose joints are not in the scene", skin_numbers_.size() - scene_->skins.size());
  }

  void attachLight(std::uint32_t index) {
    const Json named = nodes_[index]["extensions"]["KHR_lights_punctual"]["light"];
    if (!named) return;
    if (const std::optional<Light>& light = lights_[named.index(lights_.size())]) {
      job_->unpack(light->name.size(), 1);
      scene_->lights.emplace_back(*light).node = node_numbers_[index];
    }
  }

  void attachMesh(std::uint32_t index) {
    const Json& json = nodes_[index];
    if (!json["mesh"]) return;
    const std::uint32_t file_mesh = json["mesh"].index(meshes_.size());
    const std::uint32_t mesh = useMesh(file_mesh);
    std::vector<float> weights;
    for (const Json& weight : (json["weights"] ? json : meshes_[file_mesh])["weights"].items()) {
      weights.push_back(weight.factor(0.0F));
    }
    job_->unpack(weights.size(), sizeof(Json));
    if (const Json instancing = json["extensions"]["EXT_mesh_gpu_instancing"]) {
      addInstances(instancing["attributes"], {.parent = node_numbers_[index], .mesh = mesh, .morph_weights = weights});
      return;
    }
    SceneNode& node = scene_->nodes[node_numbers_[index]];
    node.mesh = mesh;
    node.morph_weights = std::move(weights);
    if (json["skin"]) node.skin = skin_numbers_[json["skin"].index(skin_numbers_.size())];
  }

  /// Adds copies of `instance`, each with its own transform.
  void addInstances(const Json& attributes, SceneNode instance) {
    std::uint64_t count = 0;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
      if (attributes[name]) count = document_.accessor(attributes[name])["count"].count();
    }
    job_->unpack(count, sizeof instance + std::span(instance.morph_weights).size_bytes());
    const auto read = [&](std::string_view name, std::size_t width, const glm::vec4& fallback) {
      if (!attributes[name]) return std::vector(count, fallback);
      std::vector<glm::vec4> values = readFloats(document_, attributes[name], width).as<4>();
      checkData(values.size() == count, "its instance attributes differ in count");
      return values;
    };
    const std::vector<glm::vec4> translations = read("TRANSLATION", 3, glm::vec4(0.0F));
    const std::vector<glm::vec4> rotations = read("ROTATION", 4, {0.0F, 0.0F, 0.0F, 1.0F});
    const std::vector<glm::vec4> scales = read("SCALE", 3, glm::vec4(1.0F));
    for (std::size_t i = 0; i < count; ++i) {
      instance.parent_from_node = compose(glm::dvec3(translations[i]), rotations[i], glm::dvec3(scales[i]));
      scene_->nodes.push_back(instance);
    }
  }

  /// Reads a mesh on its first use. Its primitives become one mesh, so that they simplify together.
  std::uint32_t useMesh(std::uint32_t index) {
    if (mesh_numbers_[index] != kNone) return mesh_numbers_[index];
    TriangleMesh mesh{.name = meshes_[index]["name"].text()};
    std::vector<MeshDeformation> deformations;
    within(formatted("mesh {}", index), [&] {
      for (const Json& primitive : meshes_[index]["primitives"].items()) {
        const std::uint32_t material = materials_.materialOf(primitive);
        TriangleMesh part = readPrimitive(*job_, document_, primitive, materials_.texcoordsOf(material));
        part.materials.assign(part.triangles.size(), material);
        if (part.normals.empty()) shadeFlat(*job_, part);
        appendMesh(mesh, part);
        deformations.push_back(std::move(part.deformation));
      }
    });
    mesh.deformation = joinDeformations(*job_, deformations);
    if (const Json dual = meshes_[index]["extensions"]["MYRIAD_dual_quaternions"]) {
      mesh.deformation.dual_joints = dual["joints"].index(kMaxDualJoints + 1);
    }
    std::vector<TriangleMesh>& meshes = job_->source().meshes;
    meshes.push_back(std::move(mesh));
    mesh_numbers_[index] = static_cast<std::uint32_t>(meshes.size() - 1);
    return mesh_numbers_[index];
  }

  ImportJob* job_;
  SceneDescription* scene_;
  Document document_;
  MaterialTable materials_;
  std::vector<std::optional<Light>> lights_;
  std::vector<Json> nodes_;
  std::vector<Json> meshes_;
  std::vector<std::uint32_t> node_numbers_;  ///< From the file's index to ours.
  std::vector<std::uint32_t> mesh_numbers_;
  std::vector<bool> is_visible_;  ///< By our index. A hidden node is still a joint, and may hold a camera.
  std::vector<std::uint32_t> camera_numbers_;
  std::vector<std::uint32_t> skin_numbers_;
};

}  // namespace
}  // namespace gltf

void readGltf(ImportJob& job) { gltf::SceneReader(job).read(); }

}  // namespace myr::import
