#include "demos/model.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <cstring>
#include <numeric>

#include "common/failure.h"

namespace app::demos {
namespace {

std::vector<MyrTrack> describe(const std::vector<Track>& tracks) {
  std::vector<MyrTrack> described;
  described.reserve(tracks.size());
  for (const Track& track : tracks) {
    described.push_back({.struct_size = sizeof(MyrTrack),
                         .node = track.node,
                         .property = track.property,
                         .key_count = static_cast<std::uint32_t>(track.times.size()),
                         .times = track.times.data(),
                         .values = track.values.data()});
  }
  return described;
}

template <typename Vector>
const Vector::value_type* componentsOf(const std::vector<Vector>& vectors) {
  return vectors.empty() ? nullptr : &vectors.front().x;
}

}  // namespace

std::uint32_t Mesh::addPoint(const Point& point) {
  colors.emplace_back(glm::round(255.0F * glm::convertLinearToSRGB(glm::clamp(point.color, 0.0F, 1.0F))), 255);
  return addPosition(point.position);
}

std::uint32_t Mesh::addPosition(const glm::vec3& position) {
  positions.push_back(position);
  return static_cast<std::uint32_t>(positions.size() - 1);
}

void Mesh::addTriangle(const glm::uvec3& corners, std::uint32_t material) {
  triangles.push_back(corners);
  materials.push_back(material);
}

void Mesh::addQuad(const glm::uvec4& corners, std::uint32_t material) {
  addTriangle({corners.x, corners.y, corners.z}, material);
  addTriangle({corners.x, corners.z, corners.w}, material);
}

void Mesh::addGrid(glm::uvec2 cells, std::uint32_t material, const Surface& surface) {
  const std::uint32_t pitch = cells.x + 1;
  for (std::uint32_t row = 0; row <= cells.y; ++row) {
    for (std::uint32_t column = 0; column <= cells.x; ++column) {
      const std::uint32_t last = addPoint(surface(column, row));
      if (row > 0 && column > 0) addQuad({last - pitch - 1, last - pitch, last, last - 1}, material);
    }
  }
}

void Mesh::addDisc(glm::uvec2 cells, float near, float far, std::uint32_t material,
                   const std::function<Point(glm::vec2)>& surface) {
  addGrid(cells, material, [&](std::uint32_t ring, std::uint32_t spoke) {
    const glm::vec2 share = glm::vec2(ring, spoke % cells.y) / glm::vec2(cells);
    const float radius = near * (std::pow(far / near, share.x) - 1.0F);
    const float angle = glm::two_pi<float>() * share.y;
    return surface(radius * glm::vec2(std::sin(angle), std::cos(angle)));
  });
}

void Mesh::addClosedShape(std::uint32_t cells, std::uint32_t material,
                          const std::function<Point(const glm::vec3&)>& shape) {
  // Whole numbers until the last step, so that faces agree exactly along their edges.
  const auto side = static_cast<int>(cells);
  for (int face = 0; face < 6; ++face) {
    const int sign = face < 3 ? 1 : -1;
    addGrid(glm::uvec2(cells), material, [&](std::uint32_t column, std::uint32_t row) {
      glm::ivec3 corner;
      corner[face % 3] = sign * side;
      corner[(face + 1) % 3] = sign * ((2 * static_cast<int>(column)) - side);
      corner[(face + 2) % 3] = (2 * static_cast<int>(row)) - side;
      return shape(glm::vec3(corner) / static_cast<float>(side));
    });
  }
}

std::uint32_t Model::addMaterial(const glm::vec3& color, float roughness, float metallic, bool double_sided) {
  return addMaterial({.base_color = {color.r, color.g, color.b, 1.0F},
                      .metallic = metallic,
                      .roughness = roughness,
                      .double_sided = double_sided});
}

std::uint32_t Model::addImage(glm::uvec2 size, MyrImageKind kind, const std::function<glm::u8vec4(glm::uvec2)>& texel) {
  const std::uint32_t image = addImage(size, kind);
  std::vector<glm::u8vec4>& texels = images_.back().second;
  texels.resize(std::size_t{size.x} * size.y);
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = texel({i % size.x, i / size.x});
  return image;
}

std::uint32_t Model::addImage(glm::uvec2 size, MyrImageKind kind) {
  images_.emplace_back().first = {sizeof(MyrImage), kind, size.x, size.y};
  return static_cast<std::uint32_t>(images_.size() - 1);
}

std::uint32_t Model::addMaterial(MyrMaterial material) {
  material.struct_size = sizeof material;
  materials_.push_back(material);
  return static_cast<std::uint32_t>(materials_.size() - 1);
}

std::uint32_t Model::addMesh(Mesh mesh) {
  meshes_.push_back(std::move(mesh));
  return static_cast<std::uint32_t>(meshes_.size() - 1);
}

void Model::place(std::uint32_t mesh, const glm::dmat4& transform) { addNode(transform).mesh = mesh; }

void Model::place(std::uint32_t mesh, const glm::vec3& position, float yaw, const glm::vec3& scale) {
  place(mesh, glm::scale(glm::rotate(glm::translate(glm::mat4(1.0F), position), yaw, {0.0F, 1.0F, 0.0F}), scale));
}

void Model::addCamera(std::string name, const glm::dvec3& eye, const glm::dvec3& target, double degrees) {
  MyrNode& node = addNode(glm::inverse(glm::lookAt(eye, target, {0.0, 1.0, 0.0})));
  node.name = names_.emplace_back(std::move(name)).c_str();
  node.lens = static_cast<std::uint32_t>(lenses_.size());
  lenses_.push_back(
      {.struct_size = sizeof(MyrLens), .vertical_fov = static_cast<float>(glm::radians(degrees)), .near_plane = 0.05F});
}

void Model::addLight(MyrLight light, const glm::dvec3& position, const glm::dvec3& target) {
  const bool is_steep = std::abs(glm::normalize(target - position).y) > 0.9;
  light.struct_size = sizeof light;
  light.node = static_cast<std::uint32_t>(nodes_.size());
  addNode(
      glm::inverse(glm::lookAt(position, target, is_steep ? glm::dvec3(0.0, 0.0, 1.0) : glm::dvec3(0.0, 1.0, 0.0))));
  lights_.push_back(light);
}

void Model::addJoint(const char* name, std::uint32_t parent, const glm::vec3& translation) {
  MyrNode& node = addNode(glm::translate(glm::mat4(1.0F), translation));
  node.name = name;
  node.parent = parent;
  MyrAffine inverse_bind = parent != MYR_NONE ? inverse_binds_[parent] : MyrAffine{{{1}, {0, 1}, {0, 0, 1}}};
  for (int axis = 0; axis < 3; ++axis) inverse_bind.rows[axis][3] -= translation[axis];
  inverse_binds_.push_back(inverse_bind);
}

void Model::attach(std::uint32_t mesh, std::uint32_t joint) {
  MyrNode& node = addNode(glm::dmat4(1.0));
  node.name = names_.emplace_back(meshes_[mesh].name).c_str();
  node.mesh = mesh;
  node.parent = joint;
  if (joint == MYR_NONE) node.skin = 0;
}

void Model::addClip(const char* name, std::vector<Track> tracks) { clips_.emplace_back(name, std::move(tracks)); }

MyrNode& Model::addNode(const glm::dmat4& transform) {
  MyrNode node{.struct_size = sizeof node, .parent = MYR_NONE, .mesh = MYR_NONE, .lens = MYR_NONE, .skin = MYR_NONE};
  std::memcpy(node.parent_from_node, &transform, sizeof transform);
  return nodes_.emplace_back(node);
}

myriad::Source Model::toSource(const MyrImageReader& reader) const {
  std::vector<MyrTriangleMesh> meshes;
  meshes.reserve(meshes_.size());
  for (const Mesh& mesh : meshes_) {
    meshes.push_back({.struct_size = sizeof(MyrTriangleMesh),
                      .vertex_count = static_cast<std::uint32_t>(mesh.positions.size()),
                      .triangle_count = static_cast<std::uint32_t>(mesh.triangles.size()),
                      .name = mesh.name.c_str(),
                      .positions = &mesh.positions.front().x,
                      .normals = componentsOf(mesh.normals),
                      .uvs = componentsOf(mesh.uvs),
                      .colors = componentsOf(mesh.colors),
                      .indices = &mesh.triangles.front().x,
                      .materials = mesh.materials.data(),
                      .second_uvs = componentsOf(mesh.second_uvs),
                      .influences = mesh.joints.empty() ? 0U : 2U,
                      .joints = componentsOf(mesh.joints),
                      .weights = componentsOf(mesh.weights)});
  }
  std::vector<std::uint32_t> joints(inverse_binds_.size());
  std::iota(joints.begin(), joints.end(), 0);
  const MyrSkin skin{sizeof skin, static_cast<std::uint32_t>(joints.size()), nullptr, joints.data(),
                     inverse_binds_.data()};
  std::deque<std::vector<MyrTrack>> tracks;
  std::vector<MyrClip> clips;
  clips.reserve(clips_.size());
  for (const auto& [name, own] : clips_) {
    clips.push_back(
        {sizeof(MyrClip), static_cast<std::uint32_t>(own.size()), name, tracks.emplace_back(describe(own)).data()});
  }
  std::vector<MyrImage> images;
  images.reserve(images_.size());
  for (const auto& [image, texels] : images_) images.emplace_back(image).texels = componentsOf(texels);
  const MyrSourceDesc desc{.struct_size = sizeof desc,
                           .mesh_count = static_cast<std::uint32_t>(meshes.size()),
                           .node_count = static_cast<std::uint32_t>(nodes_.size()),
                           .material_count = static_cast<std::uint32_t>(materials_.size()),
                           .lens_count = static_cast<std::uint32_t>(lenses_.size()),
                           .image_count = static_cast<std::uint32_t>(images.size()),
                           .skin_count = joints.empty() ? 0U : 1U,
                           .clip_count = static_cast<std::uint32_t>(clips.size()),
                           .meshes = meshes.data(),
                           .nodes = nodes_.data(),
                           .materials = materials_.data(),
                           .lenses = lenses_.data(),
                           .images = images.data(),
                           .skins = &skin,
                           .clips = clips.data(),
                           .lights = lights_.data(),
                           .light_count = static_cast<std::uint32_t>(lights_.size()),
                           .image_reader = reader};
  return myriad::Source(get<MyrSource*>(myrCreateSource, &desc));
}

}  // namespace app::demos
