#include "import/job.h"

#include <filesystem>

#include "core/error.h"
#include "import/limits.h"

namespace myr::import {
namespace {

namespace fs = std::filesystem;

fs::path fromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string toUtf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// With every link followed.
fs::path realPath(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  if (error) fail(ErrorCode::kIo, "cannot open: {}", error.message());
  return real;
}

bool leadsOutside(const fs::path& relative) {
  return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

[[noreturn]] void failAsOutside(const char* how) {
  fail(ErrorCode::kUnsupported, "it {} outside the model's folder; allow outside files to read it", how);
}

}  // namespace

ImportJob::ImportJob(std::string path, const ImportOptions& options)
    : path_(std::move(path)), options_(&options), file_(path_), source_{.files = {path_}}, file_bytes_(file_.size()) {}

std::string ImportJob::name() const { return toUtf8(fromUtf8(path_).stem()); }

Bytes ImportJob::readSibling(const std::string& relative_path) {
  constexpr std::size_t kLongestPath = 4096;
  checkData(
      !relative_path.empty() && relative_path.size() <= kLongestPath && relative_path.find('\0') == std::string::npos,
      "it names a file in a way that is not valid");
  return within(relative_path, [&] {
    if (relative_path.starts_with("//")) fail(ErrorCode::kUnsupported, "it is on a network, and is never fetched");
    const fs::path relative = fromUtf8(relative_path).lexically_normal();
    if (!options_->allow_outside_files && leadsOutside(relative)) failAsOutside("is");
    const fs::path folder = fromUtf8(path_).parent_path();
    if (const auto [named, is_new] = named_files_.insert(toUtf8(folder / relative)); is_new) {
      source_.files.push_back(*named);
    }
    const fs::path real = realPath(folder / relative);
    if (!options_->allow_outside_files && leadsOutside(real.lexically_relative(realPath(folder / ".")))) {
      failAsOutside("links to a file");
    }

    const InputFile file(toUtf8(real));
    if (read_files_.insert(toUtf8(real)).second) {
      file_bytes_ += file.size();
    } else {
      unpack(file.size(), 1);
    }
    return file.read(0, file.size());
  });
}

Bytes ImportJob::readSiblingOrNamesake(const std::string& path) {
  try {
    return readSibling(path);
  } catch (const Error& error) {
    try {
      return readSibling(path.substr(path.rfind('/') + 1));
    } catch (const Error&) {
      throw Error(error);
    }
  }
}

void ImportJob::unpack(std::uint64_t count, std::uint64_t size) {
  const std::uint64_t limit = mostUnpackedBytes(file_bytes_);
  if (size > 0 && count > (limit - unpacked_bytes_) / size) {
    fail(ErrorCode::kUnsupported, "it would unpack to more than {} MiB, the limit for a model of {} bytes",
         limit >> 20U, file_bytes_);
  }
  unpacked_bytes_ += count * size;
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

void ImportJob::warn(const std::string& message) {
  if (++warnings_ <= kMaxWarnings) {
    options_->warn(path_ + ": " + message);
  } else {
    note("further warnings", 1);
  }
}

void ImportJob::note(const std::string& what, std::size_t count) {
  if (count > 0) counts_[what] += count;
}

void ImportJob::reportCounts() const {
  for (const auto& [what, count] : counts_) options_->warn(formatted("{}: {}: {}", path_, what, count));
}

}  // namespace myr::import
