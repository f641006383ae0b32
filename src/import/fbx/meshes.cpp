#include "import/fbx/meshes.h"

#include <algorithm>

#include "import/fbx/smoothing.h"
#include "import/fbx/subdivision.h"
#include "import/fbx/triangles.h"
#include "import/mesh_parts.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

bool isOldGeometry(const Object& model) {
  return model.kind == "Mesh" ? static_cast<bool>(model.child("Vertices"))
                              : model.kind == "Patch" || model.kind.find("Nurb") != std::string_view::npos;
}

std::uint64_t bytesOf(TriangleMesh& mesh) {
  std::uint64_t bytes = sizeof mesh;
  const auto count = [&](const auto& values) { bytes += std::span(values).size_bytes(); };
  forEachAttribute(mesh, count);
  count(mesh.triangles);
  count(mesh.materials);
  count(mesh.deformation.weights);
  count(mesh.deformation.morph_positions);
  count(mesh.deformation.morph_normals);
  return bytes;
}

}  // namespace

Meshes::Meshes(const Document& document, const Hierarchy& hierarchy) : document_(&document), materials_(document) {
  std::size_t hidden = 0;
  std::size_t loose = 0;
  for (const Object& object : document.objects()) {
    if (object.type != "Model" || object.kind != "Mesh") continue;
    loose += hierarchy.nodeOf(&object) == kNone ? 1U : 0U;
    // Each instance in version 6 repeats its geometry, under one name. Only the first has the deformers.
    const std::string_view name = object.child("NodeAttributeName").text();
    if (document.isOld() && isOldGeometry(object) && !plainName(object.child("NodeAttributeName").value(0)).empty()) {
      old_geometries_.try_emplace(name, &object);
    }
  }
  for (std::size_t i = 0; i < hierarchy.models().size(); ++i) {
    const Model& model = hierarchy.models()[i];
    const std::vector<const Object*> geometries = geometriesOf(*model.object);
    if (!model.is_shown) {
      hidden += geometries.size();
      continue;
    }
    for (const Object* geometry : geometries) {
      within(quote(model.object->name), [&] { show(*model.object, hierarchy.nodeOf(i), *geometry); });
    }
  }
  document.job().skip("meshes that are not connected to the scene", loose);
  if (document.job().source().meshes.empty()) document.job().skip("hidden meshes", hidden);
}

std::vector<const Object*> Meshes::geometriesOf(const Object& model) const {
  std::vector<const Object*> geometries = model.parts("Geometry");
  if (!document_->isOld()) return geometries;
  document_->chargeFor(*model.record);
  if (geometries.empty() && isOldGeometry(model)) {
    const auto first = old_geometries_.find(model.child("NodeAttributeName").text());
    geometries.push_back(first == old_geometries_.end() ? &model : first->second);
  }
  return geometries;
}

void Meshes::show(const Object& model, std::uint32_t model_node, const Object& object) {
  ImportJob& job = document_->job();
  if (object.kind != "Mesh") {
    job.skip("lines, curves and free-form surfaces", 1);
    return;
  }
  const auto [entry, is_new] = geometries_.try_emplace(&object);
  Geometry& geometry = entry->second;
  if (is_new) {
    geometry = read(object);
    geometry.first_model_node = model_node;
  }
  if (geometry.first_mesh == kNone) return;

  SceneNode child{.name = model.name, .parent = model_node};
  placeGeometry(*document_, model, child);
  child.parent_from_node[3] = child.parent_from_node * glm::dvec4(geometry.origin, 1.0);
  if (child.parts) child.parts->translation = child.parent_from_node[3];
  const glm::dmat4 model_from_mesh = child.parent_from_node;

  std::vector<SceneNode>& nodes = job.source().scene.nodes;
  std::uint32_t node = model_node;
  job.unpack(2, sizeof child + child.name.size());
  if (nodes[node].mesh != kNone || model_from_mesh != glm::dmat4(1.0)) {
    node = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(std::move(child));
  }
  nodes[node].mesh = meshFor(model, geometry);
  if (!geometry.clusters.empty()) {
    skin_uses_.push_back({.clusters = geometry.clusters,
                          .node = node,
                          .model_node = model_node,
                          .first_model_node = geometry.first_model_node,
                          .model_from_mesh = model_from_mesh});
  }
  if (geometry.channels.empty()) return;
  std::vector<float>& weights = nodes[node].morph_weights;
  weights.resize(job.source().meshes[nodes[node].mesh].deformation.morph_count);
  job.unpack(weights.size(), sizeof(float));
  for (const ShapeChannel& channel : geometry.channels) channel.setWeights(channel.rest, weights);
  morphing_nodes_.emplace_back(node, &geometry);
}

Meshes::Geometry Meshes::read(const Object& object) const {
  ImportJob& job = document_->job();
  Surface surface = readSurface(*document_, object);
  if (surface.corner_points.empty()) return {};
  Geometry geometry{.first_mesh = static_cast<std::uint32_t>(job.source().meshes.size()),
                    .slots = surface.slots,
                    .uv_names = surface.uv_names,
                    .clusters = readClusters(*document_, object, surface),
                    .channels = readBlendShapes(*document_, object, surface)};
  job.skip("vertex caches", object.parts("Deformer", "VertexCacheDeformer").size());
  subdivideAsStated(*document_, object, surface);
  if (surface.normals.empty()) makeNormalsAsStated(*document_, object, surface);

  TriangleMesh& mesh = job.source().meshes.emplace_back(triangulate(job, surface));
  if (!mesh.deformation.empty()) geometry.origin = std::exchange(mesh.origin, glm::dvec3(0.0));
  if (geometry.slots.size() > 1) geometry.triangle_slots = mesh.materials;
  return geometry;
}

std::uint32_t Meshes::meshFor(const Object& model, Geometry& geometry) {
  std::vector<TriangleMesh>& meshes = document_->job().source().meshes;
  const auto [entry, is_new] =
      geometry.meshes.try_emplace(materials_.use(model, geometry.slots, geometry.uv_names), geometry.first_mesh);
  auto& [materials, number] = *entry;
  if (!is_new) return number;
  if (geometry.meshes.size() > 1) {
    document_->job().unpack(1, bytesOf(meshes[geometry.first_mesh]));
    number = static_cast<std::uint32_t>(meshes.size());
    meshes.push_back(meshes[geometry.first_mesh]);
  }
  TriangleMesh& mesh = meshes[number];
  mesh.name = model.name;
  for (std::size_t i = 0; i < mesh.materials.size(); ++i) {
    mesh.materials[i] = materials[geometry.triangle_slots.empty() ? 0 : geometry.triangle_slots[i]];
  }
  return number;
}

void Meshes::addMorphTracks(const Take& take, Clip& clip) const {
  for (const auto& [node, geometry] : morphing_nodes_) addMorphTrack(take, geometry->channels, node, clip);
}

}  // namespace myr::import::fbx
