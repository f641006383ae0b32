#include <myriad/handles.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "common/failure.h"
#include "export/glb_keys.h"
#include "export/glb_lights.h"
#include "export/glb_mesh.h"
#include "export/glb_nodes.h"
#include "export/mesh_files.h"

namespace app {
namespace {

/// glTF asks for planes where we need none.
Json describeLens(const MyrLens& lens) {
  constexpr float kUsualNearPlane = 0.01F;
  constexpr float kFurthestPlane = 1.0e9F;
  const bool is_orthographic = lens.orthographic_height > 0.0F;
  const float near_plane =
      lens.near_plane > 0.0F || is_orthographic ? std::max(lens.near_plane, 0.0F) : kUsualNearPlane;
  Json json{{"znear", near_plane}};
  if (lens.far_plane > near_plane) {
    json["zfar"] = lens.far_plane;
  } else if (is_orthographic) {
    json["zfar"] = std::max(kFurthestPlane, std::nextafter(near_plane, INFINITY));
  }
  if (is_orthographic) {
    json["xmag"] = lens.orthographic_height / 2.0F;
    json["ymag"] = lens.orthographic_height / 2.0F;
  } else {
    json["yfov"] = lens.vertical_fov;
  }
  const char* type = is_orthographic ? "orthographic" : "perspective";
  return named(lens.name, {{"type", type}, {type, json}});
}

/// Whether floats can hold its positions with its origin added, to a quarter of a step of its grid.
bool canTakeOrigin(const MeshView& mesh, double grid_step) {
  return std::ranges::all_of(mesh.positions, [&](const glm::vec3& position) {
    const glm::dvec3 exact = mesh.origin + glm::dvec3(position);
    return glm::distance(exact, glm::dvec3(glm::vec3(exact))) <= grid_step / 4.0;
  });
}

class SceneWriter {
 public:
  SceneWriter(const MyrAsset* asset, const std::vector<MyrCutDesc>& cuts)
      : asset_(asset),
        contents_(myrGetAssetContents(asset)),
        info_(get<MyrContentsInfo>(myrGetContentsInfo, contents_)),
        materials_(asset, file_) {
    for (std::uint32_t i = 0; i < info_.node_count; ++i)
      source_nodes_.push_back(get<MyrNode>(myrGetNode, contents_, i));
    for (const MyrCutDesc& cut : cuts) meshes_[cut.mesh].cut = cut;
  }
  SceneWriter(SceneWriter&&) = delete;

  std::string write() && {
    Json document = Json::object();
    // All, and in their order: a livery may name them by number.
    for (std::uint32_t i = 0; i < info_.material_count; ++i) materials_.use(i);
    setList(document, "meshes", addMeshes());
    addNodes();
    addLights();
    setList(document, "skins", addSkins());
    Json animations = Json::array();
    for (std::uint32_t i = 0; i < info_.clip_count; ++i) animations.push_back(addClip(i));
    setList(document, "animations", animations);
    Json cameras = Json::array();
    for (std::uint32_t i = 0; i < info_.lens_count; ++i)
      cameras.push_back(describeLens(get<MyrLens>(myrGetLens, contents_, i)));
    setList(document, "cameras", cameras);
    nodes_.describe(document);
    materials_.describe(document);
    lights_.describe(document);
    return file_.finish(std::move(document));
  }

 private:
  struct Mesh {
    MyrCutDesc cut{};
    bool is_skinned = false;  ///< By any node.
    std::size_t index = 0;    ///< In the file.
    glm::dvec3 origin{0.0};   ///< What its positions still lack.
  };

  Json addMeshes() {
    for (const MyrNode& node : source_nodes_) {
      if (node.mesh != MYR_NONE && node.skin != MYR_NONE) meshes_.at(node.mesh).is_skinned = true;
    }
    Json list = Json::array();
    for (auto& [number, mesh] : meshes_) {
      const myriad::Cut cut(get<MyrCut*>(myrExtractCut, asset_, &mesh.cut));
      auto triangles = get<MyrTriangleMesh>(myrGetCutMesh, cut.get());
      if (!mesh.is_skinned) triangles.influences = 0;  // they number its pieces
      const MeshView view(triangles);
      // A node's transform does not move a skinned mesh.
      if (!mesh.is_skinned && !canTakeOrigin(view, get<MyrMeshInfo>(myrGetMeshInfo, asset_, number).grid_step)) {
        mesh.origin = view.origin;
      }
      mesh.index = list.size();
      Json json =
          named(triangles.name, {{"primitives", addPrimitives(view, view.origin - mesh.origin, file_, materials_)}});
      if (mesh.is_skinned && view.dual_joints > 0) {
        constexpr const char* kExtension = "MYRIAD_dual_quaternions";
        json["extensions"] = {{kExtension, Json{{"joints", view.dual_joints}}}};
        materials_.listExtension(kExtension);
      }
      list.push_back(json);
    }
    return list;
  }

  [[nodiscard]] std::vector<MyrTrack> tracksOf(std::uint32_t clip) const {
    std::vector<MyrTrack> tracks(get<MyrClip>(myrGetClip, contents_, clip).track_count);
    for (std::uint32_t i = 0; i < tracks.size(); ++i) tracks[i] = get<MyrTrack>(myrGetTrack, contents_, clip, i);
    return tracks;
  }

  void addNodes() {
    std::vector<bool> is_moved(source_nodes_.size());
    for (std::uint32_t clip = 0; clip < info_.clip_count; ++clip) {
      for (const MyrTrack& track : tracksOf(clip)) {
        if (track.property != MYR_PROPERTY_MORPH_WEIGHTS) is_moved[track.node] = true;
      }
    }
    for (std::size_t i = 0; i < source_nodes_.size(); ++i) nodes_.add(source_nodes_[i], is_moved[i]);

    for (std::uint32_t i = 0; i < source_nodes_.size(); ++i) {
      const MyrNode& node = source_nodes_[i];
      std::size_t& holder = mesh_holders_.emplace_back(nodes_.placeOf(i).inner);
      if (node.lens != MYR_NONE) nodes_[holder]["camera"] = node.lens;
      if (node.mesh == MYR_NONE) continue;
      const Mesh& mesh = meshes_.at(node.mesh);
      if (mesh.origin != glm::dvec3(0.0)) holder = nodes_.addChild(holder, node.name, mesh.origin);
      nodes_[holder]["mesh"] = mesh.index;
      setList(nodes_[holder], "weights", std::span(node.morph_weights, node.morph_count));
    }
  }

  void addLights() {
    std::set<std::uint32_t> taken;
    for (std::uint32_t i = 0; i < info_.light_count; ++i) {
      const auto light = get<MyrLight>(myrGetLight, contents_, i);
      const std::size_t own = nodes_.placeOf(light.node).inner;
      lights_.add(light, nodes_[taken.insert(light.node).second ? own : nodes_.addChild(own, "", glm::dvec3(0.0))]);
    }
  }

  /// Those that a node uses.
  Json addSkins() {
    std::map<std::uint32_t, std::size_t> numbers;
    for (const MyrNode& node : source_nodes_) {
      if (node.mesh != MYR_NONE && node.skin != MYR_NONE) numbers[node.skin] = 0;
    }
    Json list = Json::array();
    for (auto& [skin, number] : numbers) number = append(list, addSkin(get<MyrSkin>(myrGetSkin, contents_, skin)));
    for (std::size_t i = 0; i < source_nodes_.size(); ++i) {
      const MyrNode& node = source_nodes_[i];
      if (node.mesh != MYR_NONE && node.skin != MYR_NONE) nodes_[mesh_holders_[i]]["skin"] = numbers.at(node.skin);
    }
    return list;
  }

  /// glTF wants its joints to differ, and to have a root in common.
  Json addSkin(const MyrSkin& skin) {
    std::vector<std::size_t> joints;
    std::set<std::uint32_t> seen;
    for (const std::uint32_t node : std::span(skin.joints, skin.joint_count)) {
      const std::size_t joint = nodes_.placeOf(node).inner;
      joints.push_back(seen.insert(node).second ? joint : nodes_.addChild(joint, "", glm::dvec3(0.0)));
    }
    nodes_.giveOneRoot(joints);
    std::vector<glm::mat4> inverse_binds;
    for (const MyrAffine& rows : std::span(skin.inverse_binds, skin.joint_count)) {
      inverse_binds.push_back(glm::transpose(glm::mat4(std::bit_cast<glm::mat3x4>(rows))));
    }
    return named(skin.name,
                 {{"joints", joints}, {"inverseBindMatrices", file_.addAccessor(inverse_binds, {.width = 16})}});
  }

  Json addClip(std::uint32_t index) {
    constexpr std::array kPaths{"translation", "rotation", "scale", "weights"};
    constexpr std::array kInterpolations{"LINEAR", "STEP", "CUBICSPLINE"};
    // Of two tracks of one property, the later counts.
    std::map<std::pair<std::uint32_t, MyrProperty>, MyrTrack> tracks;
    for (const MyrTrack& track : tracksOf(index)) tracks[{track.node, track.property}] = track;
    // A clip needs a track, and to leave it out would change the numbers of the others.
    const float start = 0.0F;
    const glm::vec3 rest(0.0F);
    const bool is_empty = tracks.empty();
    if (is_empty) tracks[{}] = {.key_count = 1, .times = &start, .values = &rest.x};

    Json samplers = Json::array();
    Json channels = Json::array();
    for (const auto& [key, track] : tracks) {
      const bool is_morph = track.property == MYR_PROPERTY_MORPH_WEIGHTS;
      const std::size_t width = track.property == MYR_PROPERTY_ROTATION ? 4 : 3;
      const GlbKeys keys(track, is_morph ? source_nodes_[track.node].morph_count : width);
      std::size_t node = is_morph ? mesh_holders_[track.node] : nodes_.placeOf(track.node).outer;
      if (is_empty) node = nodes_.addChild(node, "", rest);
      channels.push_back(
          {{"sampler", samplers.size()}, {"target", {{"node", node}, {"path", kPaths[track.property]}}}});
      samplers.push_back({{"input", useTimes(keys.times)},
                          {"output", file_.addAccessor(keys.values, {.width = is_morph ? 1 : width})},
                          {"interpolation", kInterpolations[keys.interpolation]}});
    }
    return named(get<MyrClip>(myrGetClip, contents_, index).name, {{"samplers", samplers}, {"channels", channels}});
  }

  /// Most tracks of a clip have the same.
  std::size_t useTimes(const std::vector<float>& times) {
    const auto [entry, is_new] = times_.try_emplace(times);
    if (is_new) {
      const auto only = [](double time) { return Json::array({time}); };
      entry->second = file_.addAccessor(times, {}, Json{{"min", only(times.front())}, {"max", only(times.back())}});
    }
    return entry->second;
  }

  const MyrAsset* asset_;
  const MyrContents* contents_;
  MyrContentsInfo info_;
  std::vector<MyrNode> source_nodes_;
  GlbFile file_;
  GlbMaterials materials_;
  GlbLights lights_;
  GlbNodes nodes_;
  std::map<std::uint32_t, Mesh> meshes_;   ///< By the asset's index.
  std::vector<std::size_t> mesh_holders_;  ///< For each of the asset's nodes, the file's that shows its mesh.
  std::map<std::vector<float>, std::size_t> times_;
};

MeshView viewOf(const WorldMesh& mesh) {
  MeshView view(MyrTriangleMesh{});
  view.positions = mesh.positions;
  view.normals = mesh.normals;
  view.tangents = mesh.tangents;
  view.colors = mesh.colors;
  view.triangles = mesh.triangles;
  view.materials = mesh.materials;
  for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
    if (set < 2) {
      (set == 0 ? view.uvs : view.second_uvs) = mesh.uv_sets[set];
    } else {
      view.more_uvs.at(set - 2) = mesh.uv_sets[set];
    }
  }
  return view;
}

/// Adds each as a root of the document's scene, but for those that are scaled to nothing.
void addLoneLights(std::span<const ModelLight> placed, Json& document) {
  GlbLights lights;
  for (const auto& [light, world_from_light] : placed) {
    const glm::dvec3 back = world_from_light[2];
    if (back == glm::dvec3(0.0)) continue;
    const glm::dquat turn(glm::dvec3(0.0, 0.0, 1.0), glm::normalize(back));
    Json node =
        named(light.name, {{"translation", toJson(glm::dvec3(world_from_light[3]))},
                           {"rotation", toJson(glm::clamp(glm::dvec4(turn.x, turn.y, turn.z, turn.w), -1.0, 1.0))}});
    lights.add(light, node);
    const std::size_t index = append(document["nodes"], std::move(node));
    document["scenes"][0]["nodes"].push_back(index);
  }
  lights.describe(document);
}

}  // namespace

std::string encodeGlb(const WorldMesh& mesh, const MyrAsset* asset) {
  GlbFile file;
  GlbMaterials materials(asset, file, mesh.scaled_materials);
  const auto one = [](const Json& value) { return Json::array({value}); };
  Json document{{"scene", 0},
                {"scenes", one({{"nodes", one(0)}})},
                {"nodes", one({{"mesh", 0}, {"translation", toJson(mesh.origin)}})},
                {"meshes", one({{"primitives", addPrimitives(viewOf(mesh), glm::dvec3(0.0), file, materials)}})}};
  materials.describe(document);
  addLoneLights(mesh.lights, document);
  return file.finish(std::move(document));
}

std::string encodeSceneGlb(const MyrAsset* asset, const std::vector<MyrCutDesc>& cuts) {
  return SceneWriter(asset, cuts).write();
}

}  // namespace app
