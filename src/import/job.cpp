#include "import/job.h"

#include <filesystem>

#include "core/error.h"

namespace myr::import {

namespace fs = std::filesystem;

ImportJob::ImportJob(std::string path, const ImportOptions& options)
    : path_(std::move(path)), options_(&options), bytes_(readFile(path_)), source_{.files = {path_}} {}

std::string ImportJob::name() const { return fs::path(path_).stem().string(); }

Bytes ImportJob::readSibling(const std::string& relative_path) {
  return within(relative_path, [&] {
    checkData(!relative_path.empty() && relative_path.find('\0') == std::string::npos, "not a valid file name");
    const fs::path relative = fs::path(relative_path).lexically_normal();
    if (!options_->allow_outside_files && (relative.has_root_path() || *relative.begin() == "..")) {
      fail(ErrorCode::kUnsupported, "it is outside the model's folder, and outside files were not allowed");
    }
    source_.files.push_back((fs::path(path_).parent_path() / relative).string());
    return readFile(source_.files.back());
  });
}

void ImportJob::addOnlyMesh(TriangleMesh mesh) {
  std::vector<Material>& materials = source_.scene.materials;
  if (mesh.materials.empty()) {
    mesh.materials.assign(mesh.triangles.size(), static_cast<std::uint32_t>(materials.size()));
    materials.emplace_back();
    if (!mesh.colors.empty()) materials.back().base_color = glm::vec4(1.0F);
  }
  mesh.name = name();
  source_.scene.nodes.push_back({.name = mesh.name, .mesh = static_cast<std::uint32_t>(source_.meshes.size())});
  source_.meshes.push_back(std::move(mesh));
}

void ImportJob::warn(const std::string& message) const { options_->warn(path_ + ": " + message); }

void ImportJob::skip(const std::string& what, std::size_t count) {
  if (count > 0) skipped_[what] += count;
}

void ImportJob::reportSkipped() const {
  for (const auto& [what, count] : skipped_) warn(formatted("skipped {}: {}", what, count));
}

}  // namespace myr::import
