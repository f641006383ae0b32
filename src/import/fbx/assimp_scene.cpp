// A node's meshes, one a material in Assimp, are joined into one so that they simplify together.
#include "import/fbx/assimp_scene.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "import/classic_maps.h"
#include "import/fbx/animation.h"
#include "import/fbx/shape_weights.h"
#include "import/mesh_parts.h"
#include "import/polygon.h"

namespace myr::import::fbx {
namespace {

glm::vec3 toVector(const aiVector3D& v) { return {v.x, v.y, v.z}; }
glm::vec2 toUv(const aiVector3D& v) { return fromUpwardUv({v.x, v.y}); }

/// The first texture of the first of `types` that has any.
ClassicMap findMap(const aiScene& scene, const aiMaterial& material, std::initializer_list<aiTextureType> types) {
  for (const aiTextureType type : types) {
    aiString path;
    unsigned uv_set = 0;
    if (material.GetTexture(type, 0, &path, nullptr, &uv_set) != aiReturn_SUCCESS) continue;
    aiUVTransform uvs;
    material.Get(AI_MATKEY_UVTRANSFORM(type, 0), uvs);
    ClassicMap map{.path = path.C_Str(),
                   .placement = {.transform = fromUpwardUvs({uvs.mScaling.x, uvs.mScaling.y},
                                                            {uvs.mTranslation.x, uvs.mTranslation.y}),
                                 .uv_set = static_cast<std::uint8_t>(uv_set == 1)}};
    // A height of zero marks a whole file, whose size is then the width.
    if (const aiTexture* texture = scene.GetEmbeddedTexture(path.C_Str());
        texture != nullptr && texture->mHeight == 0) {
      map.embedded = {reinterpret_cast<const std::byte*>(texture->pcData), texture->mWidth};
    }
    return map;
  }
  return {};
}

ClassicMaps findMaps(const aiScene& scene, const aiMaterial& material) {
  return {.color = findMap(scene, material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
          .opacity = findMap(scene, material, {aiTextureType_OPACITY}),
          .normal = findMap(scene, material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
          .bump = findMap(scene, material, {aiTextureType_HEIGHT}),
          .emissive = findMap(scene, material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
          .roughness = findMap(scene, material, {aiTextureType_DIFFUSE_ROUGHNESS}),
          .metallic = findMap(scene, material, {aiTextureType_METALNESS})};
}

Material convertMaterial(const aiMaterial& from) {
  Material material{.name = from.GetName().C_Str()};
  aiColor3D color;
  if (from.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS) {
    material.base_color = {color.r, color.g, color.b, 1.0F};
  }
  if (from.Get(AI_MATKEY_COLOR_EMISSIVE, color) == aiReturn_SUCCESS) material.emissive = {color.r, color.g, color.b};
  float shininess = 0.0F;
  if (from.Get(AI_MATKEY_SHININESS, shininess) == aiReturn_SUCCESS) {
    material.roughness = roughnessFromShininess(shininess);
  }
  return material;
}

TriangleMesh convertMesh(ImportJob& job, const aiMesh& from) {
  TriangleMesh mesh;
  for (unsigned i = 0; i < from.mNumVertices; ++i) {
    mesh.positions.push_back(toVector(from.mVertices[i]));
    if (from.HasNormals()) mesh.normals.push_back(toVector(from.mNormals[i]));
    if (from.HasTextureCoords(0)) mesh.uvs.push_back(toUv(from.mTextureCoords[0][i]));
    if (from.HasTextureCoords(1)) mesh.second_uvs.push_back(toUv(from.mTextureCoords[1][i]));
    if (from.HasNormals() && from.HasTangentsAndBitangents()) {
      const glm::vec3 tangent = toVector(from.mTangents[i]);
      mesh.tangents.emplace_back(tangent,
                                 glm::dot(glm::cross(mesh.normals[i], tangent), toVector(from.mBitangents[i])));
    }
    if (from.HasVertexColors(0)) mesh.colors.push_back(colorFromSrgb(glm::make_vec4(&from.mColors[0][i].r)));
  }
  for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
    addPolygon(job, mesh, {face.mIndices, face.mNumIndices});
  }
  mesh.materials.assign(mesh.triangles.size(), from.mMaterialIndex);
  return mesh;
}

/// Returns Assimp's node for each, breadth first.
std::vector<const aiNode*> convertNodes(const aiScene& from, std::vector<SceneNode>& nodes) {
  std::vector<const aiNode*> order;
  const auto add = [&](const aiNode* node, std::uint32_t parent) {
    order.push_back(node);
    nodes.push_back({.name = node->mName.C_Str(),
                     .parent_from_node = glm::transpose(glm::make_mat4(&node->mTransformation.a1)),
                     .parent = parent});
  };
  add(from.mRootNode, kNone);
  for (std::uint32_t parent = 0; parent < order.size(); ++parent) {
    for (const aiNode* child : std::span(order[parent]->mChildren, order[parent]->mNumChildren)) add(child, parent);
  }
  return order;
}

void attachMeshes(ImportJob& job, const aiScene& from, std::span<const aiNode* const> order, const NodesByName& names) {
  Source& source = job.source();
  std::map<std::vector<const aiMesh*>, std::uint32_t> mesh_of_parts;
  std::vector<Skin> skin_of_mesh;
  for (std::uint32_t index = 0; index < order.size(); ++index) {
    std::vector<const aiMesh*> parts;
    for (const unsigned part : std::span(order[index]->mMeshes, order[index]->mNumMeshes)) {
      parts.push_back(from.mMeshes[part]);
    }
    if (parts.empty()) continue;

    SceneNode& node = source.scene.nodes[index];
    const auto [entry, is_new] = mesh_of_parts.try_emplace(parts, static_cast<std::uint32_t>(source.meshes.size()));
    node.mesh = entry->second;
    if (is_new) {
      Rig rig = convertRig(job, parts, names);
      source.meshes.push_back({.name = node.name, .deformation = std::move(rig.deformation)});
      for (const aiMesh* part : parts) appendMesh(source.meshes.back(), convertMesh(job, *part));
      skin_of_mesh.push_back(std::move(rig.skin));
    }
    if (skin_of_mesh[node.mesh].joints.empty()) continue;
    node.skin = static_cast<std::uint32_t>(source.scene.skins.size());
    Skin& skin = source.scene.skins.emplace_back(skin_of_mesh[node.mesh]);
    skin.name = node.name;
    std::ranges::replace(skin.joints, kNone, index);
  }
}

void convertScene(ImportJob& job, const aiScene& from, const ShapeWeights& shape_weights) {
  SceneDescription& scene = job.source().scene;
  const std::vector<const aiNode*> order = convertNodes(from, scene.nodes);
  NodesByName names;
  for (std::uint32_t i = 0; i < order.size(); ++i) names.try_emplace(scene.nodes[i].name, i);
  attachMeshes(job, from, order, names);
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    if (order[i]->mNumMeshes == 0) continue;
    const aiMesh& part = *from.mMeshes[order[i]->mMeshes[0]];
    for (const aiAnimMesh* shape : std::span(part.mAnimMeshes, part.mNumAnimMeshes)) {
      scene.nodes[i].morph_weights.push_back(shape_weights.of(scene.nodes[i].name, shape->mName.C_Str()));
    }
  }
  scene.clips = convertClips(job, from, names);
}

}  // namespace

void readThroughAssimp(ImportJob& job, ByteSpan bytes, const File& file) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // Global scale turns the file's units into metres.
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(),
                                                     aiProcess_GlobalScale | aiProcess_ValidateDataStructure, "fbx");
  checkData(scene != nullptr && scene->mRootNode != nullptr, "cannot read it as FBX: {}", importer.GetErrorString());

  ImageLibrary images(job);
  for (const aiMaterial* from : std::span(scene->mMaterials, scene->mNumMaterials)) {
    Material& material = job.source().scene.materials.emplace_back(convertMaterial(*from));
    applyClassicMaps(job, images, findMaps(*scene, *from), material);
    // In FBX, a texture takes the place of a colour.
    if (material.maps[kBaseColorMap].image != kNone && from->GetTextureCount(aiTextureType_DIFFUSE) > 0) {
      material.base_color = glm::vec4(1.0F);
    }
  }
  convertScene(job, *scene, ShapeWeights(file.root));
}

}  // namespace myr::import::fbx
