#include "api/source_desc.h"

#include <glm/gtc/type_ptr.hpp>

#include "api/boundary.h"
#include "api/objects.h"
#include "import/clean.h"

namespace myr::api {
namespace {

template <typename Vector>
std::vector<Vector> copyVectors(const typename Vector::value_type* components, std::size_t count) {
  std::vector<Vector> vectors(components == nullptr ? 0 : count);
  if (!vectors.empty()) std::memcpy(&vectors.front().x, components, count * sizeof(Vector));
  return vectors;
}

template <typename T>
std::vector<T> copyArray(const T* first, std::size_t count, const char* name) {
  if (count == 0) return {};
  const std::span values(&required(first, name), count);
  return {values.begin(), values.end()};
}

MeshDeformation copyDeformation(const MyrTriangleMesh& from) {
  checkArgument(from.influences <= kMaxInfluences, "it has {} influences a vertex; the limit is {}", from.influences,
                kMaxInfluences);
  checkArgument(from.morph_count <= kMaxMorphTargets, "it has {} morph targets; the limit is {}", from.morph_count,
                kMaxMorphTargets);
  checkArgument(from.dual_quaternion_joints <= kMaxDualJoints, "it has {} dual-quaternion joints; the limit is {}",
                from.dual_quaternion_joints, kMaxDualJoints);
  checkArgument(from.morph_count == 0 || from.morph_positions != nullptr, "morph_positions is NULL");
  const std::size_t rows = from.vertex_count;
  MeshDeformation copy{.rows = rows,
                       .influences = from.influences,
                       .morph_count = from.morph_count,
                       .dual_joints = from.dual_quaternion_joints,
                       .joints = copyArray(from.joints, rows * from.influences, "joints"),
                       .weights = copyArray(from.weights, rows * from.influences, "weights"),
                       .morph_positions = copyVectors<glm::vec3>(from.morph_positions, rows * from.morph_count),
                       .morph_normals = copyVectors<glm::vec3>(from.morph_normals, rows * from.morph_count)};
  checkArgument(std::ranges::all_of(copy.weights, [](float weight) { return weight >= 0.0F && std::isfinite(weight); }),
                "it has a weight that is negative or not finite");
  checkArgument(std::ranges::all_of(copy.morph_positions, [](const glm::vec3& change) { return isFinite(change); }),
                "it has a morph target that is not finite");
  return copy;
}

TriangleMesh copyMesh(const MyrTriangleMesh& from, std::span<const Material> materials) {
  checkArgument(from.second_uvs == nullptr || from.uvs != nullptr, "it has second UVs without the first");
  TriangleMesh mesh{.name = toString(from.name),
                    .origin = glm::make_vec3(from.origin),
                    .positions = copyVectors<glm::vec3>(&required(from.positions, "positions"), from.vertex_count),
                    .normals = copyVectors<glm::vec3>(from.normals, from.vertex_count),
                    .uvs = copyVectors<glm::vec2>(from.uvs, from.vertex_count),
                    .second_uvs = copyVectors<glm::vec2>(from.second_uvs, from.vertex_count),
                    .tangents = copyVectors<glm::vec4>(from.tangents, from.vertex_count),
                    .colors = copyVectors<glm::u8vec4>(from.colors, from.vertex_count),
                    .triangles = copyVectors<glm::uvec3>(&required(from.indices, "indices"), from.triangle_count),
                    .materials = std::vector(from.triangle_count, from.material),
                    .deformation = copyDeformation(from)};
  std::ranges::transform(from.more_uvs, mesh.more_uvs.begin(), [&](const float* uvs) {
    checkArgument(uvs == nullptr || from.uvs != nullptr, "it has more UVs without the first");
    return copyVectors<glm::vec2>(uvs, from.vertex_count);
  });
  if (from.materials != nullptr) std::copy_n(from.materials, from.triangle_count, mesh.materials.begin());

  checkArgument(isFinite(mesh.origin), "its origin is not finite");
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    checkArgument(glm::all(glm::lessThan(mesh.triangles[i], glm::uvec3(from.vertex_count))),
                  "triangle {} names a vertex that does not exist", i);
    checkArgument(mesh.materials[i] < materials.size(), "triangle {} names a material that does not exist", i);
  }
  import::Dropped dropped;
  import::cleanMesh(mesh, materials, dropped);
  checkArgument(dropped.not_finite == 0, "{} triangles have a position that is not finite", dropped.not_finite);
  checkArgument(!mesh.triangles.empty(), "it has no triangle that is not degenerate");
  return mesh;
}

SceneNode copyNode(const MyrNode& from, std::span<const TriangleMesh> meshes) {
  const glm::dmat4 transform = glm::make_mat4(from.parent_from_node);
  SceneNode node{.name = toString(from.name),
                 .parent_from_node = transform == glm::dmat4(0.0) ? glm::dmat4(1.0) : transform,
                 .parent = from.parent,
                 .mesh = from.mesh,
                 .camera = from.lens,
                 .skin = from.skin,
                 .morph_weights = copyArray(from.morph_weights, from.morph_count, "morph_weights")};
  if (const glm::vec4 rotation = glm::make_vec4(from.rotation); rotation != glm::vec4(0.0F)) {
    node.place(glm::make_vec3(from.translation), rotation, glm::make_vec3(from.scale));
  }
  if (from.morph_count == 0 && from.mesh < meshes.size()) {
    node.morph_weights.resize(meshes[from.mesh].deformation.morph_count);
  }
  return node;
}

Skin copySkin(const MyrSkin& from) {
  Skin skin{.name = toString(from.name),
            .joints = copyArray(from.joints, from.joint_count, "a skin's joints"),
            .inverse_binds = std::vector(from.joint_count, glm::mat3x4(1.0F))};
  for (std::size_t i = 0; from.inverse_binds != nullptr && i < from.joint_count; ++i) {
    skin.inverse_binds[i] = glm::make_mat3x4(&from.inverse_binds[i].rows[0][0]);
  }
  return skin;
}

Track copyTrack(const MyrTrack& from, std::span<const SceneNode> nodes) {
  checkArgument(from.node < nodes.size(), "a track names a node that does not exist");
  const MyrProperty property = knownValue(from.property, MYR_PROPERTY_MORPH_WEIGHTS, "a track's property");
  const MyrInterpolation between = knownValue(from.interpolation, MYR_INTERPOLATION_CUBIC, "a track's interpolation");
  Track track{.node = from.node,
              .property = static_cast<Property>(property),
              .interpolation = static_cast<Interpolation>(between),
              .times = copyArray(from.times, from.key_count, "a track's times")};
  track.values = copyArray(from.values, track.valueCount(nodes[from.node].morph_weights.size()), "a track's values");
  return track;
}

/// All but its materials and their variants.
void copyScene(const MyrSourceDesc& desc, std::span<const TriangleMesh> meshes, SceneDescription& scene) {
  for (const MyrLens& lens : readStructs(desc.lenses, desc.lens_count, "lenses")) {
    scene.cameras.push_back({.name = toString(lens.name),
                             .vertical_fov = lens.vertical_fov,
                             .orthographic_height = lens.orthographic_height,
                             .near_plane = lens.near_plane,
                             .far_plane = lens.far_plane});
  }
  for (const MyrLight& light : readStructs(desc.lights, desc.light_count, "lights")) {
    scene.lights.push_back(copyLight(light));
  }
  for (const MyrNode& node : readStructs(desc.nodes, desc.node_count, "nodes")) {
    scene.nodes.push_back(copyNode(node, meshes));
  }
  for (std::uint32_t mesh = 0; desc.node_count == 0 && mesh < desc.mesh_count; ++mesh) {
    scene.nodes.push_back(copyNode({.parent = MYR_NONE, .mesh = mesh, .lens = MYR_NONE, .skin = MYR_NONE}, meshes));
  }
  for (const MyrSkin& skin : readStructs(desc.skins, desc.skin_count, "skins")) scene.skins.push_back(copySkin(skin));
  for (const MyrClip& from : readStructs(desc.clips, desc.clip_count, "clips")) {
    Clip clip{.name = toString(from.name)};
    if (clip.name.empty()) clip.name = std::to_string(scene.clips.size());
    within(formatted("clip \"{}\"", clip.name), [&] {
      for (const MyrTrack& track : readStructs(from.tracks, from.track_count, "tracks")) {
        clip.tracks.push_back(copyTrack(track, scene.nodes));
      }
    });
    scene.clips.push_back(std::move(clip));
  }
}

SourceImage takeImage(const MyrImage& from, std::uint32_t index, const MyrImageReader& reader) {
  if (from.texels != nullptr || reader.read == nullptr) return {toString(from.name), copyImage(from)};
  const Image shape = copyImageShape(from);
  return {toString(from.name), shape, [reader, index, count = texelCount(shape.size)] {
            std::vector<glm::u8vec4> texels(count);
            if (!reader.read(reader.user, index, &texels.front().r)) fail(ErrorCode::kIo, "its reader failed");
            return texels;
          }};
}

}  // namespace

Source copySource(const MyrSourceDesc& desc) {
  checkArgument(desc.mesh_count > 0, "a source needs at least one mesh");
  Source source;
  for (const MyrImage& image : readStructs(desc.images, desc.image_count, "images")) {
    within(formatted("image {}", source.images.size()), [&] {
      source.images.push_back(takeImage(image, static_cast<std::uint32_t>(source.images.size()), desc.image_reader));
    });
  }
  source.scene.materials = copyMaterials(desc.materials, desc.material_count, source.imageKinds());
  for (const MyrVariant& variant : readStructs(desc.variants, desc.variant_count, "variants")) {
    source.scene.addVariant({toString(variant.name), copyArray(reinterpret_cast<const MaterialSwap*>(variant.swaps),
                                                               variant.swap_count, "a variant's swaps")});
  }
  for (const MyrTriangleMesh& mesh : readStructs(desc.meshes, desc.mesh_count, "meshes")) {
    within(formatted("mesh {}", source.meshes.size()),
           [&] { source.meshes.push_back(copyMesh(mesh, source.scene.materials)); });
  }
  copyScene(desc, source.meshes, source.scene);
  source.validate();
  source.measureBounds();
  return source;
}

}  // namespace myr::api
