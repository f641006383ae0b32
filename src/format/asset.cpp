#include "format/asset.h"

#include <cstring>
#include <utility>

#include "core/error.h"
#include "format/compression.h"
#include "format/directory.h"

namespace myr::format {
namespace {

class Names {
 public:
  explicit Names(const Directory& directory) : text_(directory.read<char>(kNamesTag)) {
    checkData(!text_.empty() && text_.back() == '\0', "the names are not terminated");
  }

  [[nodiscard]] std::string at(std::uint32_t offset) const {
    checkData(offset < text_.size(), "a name is out of range");
    return &text_[offset];
  }

 private:
  std::vector<char> text_;
};

/// A section whose records belong, run after run, to the records of another.
template <typename Record>
class Runs {
 public:
  Runs(const Directory& directory, const Tag& tag) : records_(directory.read<Record>(tag)), tag_(tag) {}

  std::vector<Record> take(std::size_t count) {
    checkData(count <= records_.size() - next_, "section {} is too short", toString(tag_));
    const auto run = std::span(records_).subspan(std::exchange(next_, next_ + count), count);
    return {run.begin(), run.end()};
  }

 private:
  std::vector<Record> records_;
  Tag tag_;
  std::size_t next_ = 0;
};

std::vector<Hierarchy> readMeshes(const Directory& directory, const Names& names) {
  Runs<layout::Node> tree(directory, kTreeTag);
  Runs<GroupRecord> groups(directory, kGroupsTag);
  Runs<std::uint32_t> parents(directory, kParentsTag);
  std::vector<Hierarchy> meshes;
  for (const MeshRecord& record : directory.read<MeshRecord>(kMeshesTag)) {
    Hierarchy mesh{.name = names.at(record.name),
                   .origin = {record.origin[0], record.origin[1], record.origin[2]},
                   .step = record.step,
                   .snap_error = record.snap_error,
                   .source_triangles = record.source_triangles,
                   .attributes = record.attributes,
                   .nodes = tree.take(record.node_count)};
    for (const GroupRecord& group : groups.take(record.group_count)) {
      mesh.groups.push_back({.record = group, .parents = parents.take(group.parent_count)});
    }
    within(formatted("mesh {}", meshes.size()), [&] { mesh.validate(); });
    meshes.push_back(std::move(mesh));
  }
  return meshes;
}

SceneDescription readScene(const Directory& directory, const Names& names) {
  const std::vector<SceneRecord> whole = directory.read<SceneRecord>(kSceneTag);
  checkData(whole.size() == 1, "section {} must have one record", toString(kSceneTag));
  SceneDescription scene{.bounds = {.min = whole.front().bounds_min, .max = whole.front().bounds_max}};
  const std::vector<SceneNodeRecord> nodes = directory.read<SceneNodeRecord>(kSceneNodesTag);
  scene.nodes.reserve(nodes.size());
  for (const SceneNodeRecord& record : nodes) {
    glm::dmat4 rows(1.0);
    std::memcpy(&rows[0].x, record.parent_from_node.data(), sizeof record.parent_from_node);
    scene.nodes.push_back({.name = names.at(record.name),
                           .parent_from_node = glm::transpose(rows),
                           .parent = record.parent,
                           .mesh = record.mesh,
                           .camera = record.camera});
  }
  for (const MaterialRecord& record : directory.read<MaterialRecord>(kMaterialsTag)) {
    scene.materials.push_back({.name = names.at(record.name),
                               .base_color = record.base_color,
                               .emissive = record.emissive,
                               .metallic = record.metallic,
                               .roughness = record.roughness,
                               .alpha_cutoff = record.alpha_cutoff,
                               .alpha_mode = static_cast<AlphaMode>(record.alpha_mode),
                               .double_sided = record.double_sided != 0});
  }
  for (const CameraRecord& record : directory.read<CameraRecord>(kCamerasTag)) {
    scene.cameras.push_back({.name = names.at(record.name),
                             .vertical_fov = record.vertical_fov,
                             .orthographic_height = record.orthographic_height,
                             .near_plane = record.near_plane,
                             .far_plane = record.far_plane});
  }
  return scene;
}

}  // namespace

Asset::Asset(const std::string& path) : Asset(path, within(path, [&] { return openFileSource(path); })) {}

Asset::Asset(std::string name, std::unique_ptr<ByteSource> file) : path_(std::move(name)), file_(std::move(file)) {
  within(path_, [&] {
    const Directory directory(*file_);
    const Names names(directory);
    pages_offset_ = directory.end();
    meshes_ = readMeshes(directory, names);
    scene_ = readScene(directory, names);
    scene_.validate(meshes_.size());
  });
}

Page Asset::readPage(std::uint32_t mesh, std::uint32_t group) const {
  return within(pageName(mesh, group), [&] {
    const GroupRecord& record = meshes_[mesh].groups[group].record;
    return unpack(mesh, group, file_->read(offsetOf(record), record.stored_size));
  });
}

void Asset::startRead(std::uint32_t mesh, std::uint32_t group, ByteSource::Done done) const {
  const GroupRecord& record = meshes_[mesh].groups[group].record;
  file_->startRead(offsetOf(record), record.stored_size, std::move(done));
}

Page Asset::unpack(std::uint32_t mesh, std::uint32_t group, ByteSpan stored) const {
  const GroupRecord& record = meshes_[mesh].groups[group].record;
  checkStored(stored, record.page_checksum, record.page_size);
  std::vector<std::uint32_t> words(record.page_size / 4);
  decompress(stored, std::as_writable_bytes(std::span(words)));
  return {std::move(words), meshes_[mesh], group, scene_.materials.size()};
}

std::string Asset::pageName(std::uint32_t mesh, std::uint32_t group) const {
  return formatted("{}: page {} of mesh {}", path_, group, mesh);
}

std::uint64_t Asset::offsetOf(const GroupRecord& record) const {
  checkData(record.page_offset < file_->size(), "it lies past the end of the file");
  return pages_offset_ + record.page_offset;
}

}  // namespace myr::format
