#include "import/job.h"

#include <algorithm>

#include "core/error.h"
#include "import/limits.h"

namespace myr::import {
namespace {

constexpr std::size_t kLongestPath = 4096;
/// What looking at a path counts for, as bytes that are unpacked: it takes about as long as making them.
constexpr std::size_t kBytesPerLook = 2048;

bool isValid(const std::string& path) {
  return !path.empty() && path.size() <= kLongestPath && path.find('\0') == std::string::npos;
}

}  // namespace

ImportJob::ImportJob(std::string path, const ImportOptions& options)
    : path_(std::move(path)),
      options_(&options),
      file_(path_),
      search_(path_, options.allow_outside_files),
      source_{.files = {path_}},
      file_bytes_(file_.size()) {}

std::string ImportJob::name() const { return stemOf(path_); }

std::string ImportJob::locate(const FileName& name) {
  checkData(isValid(name.path), "it names a file in a way that is not valid");
  return within(name.path, [&] {
    const FileSearch::Result found = search(name);
    if (found.fits.empty() && found.literal.empty()) {
      fail(ErrorCode::kUnsupported, "it is on a network, and is never fetched");
    }
    std::string chosen = found.fits.empty() ? found.literal : found.fits.front();
    static_cast<void>(search_.resolve(chosen));
    for (std::size_t i = 1; i < found.fits.size(); ++i) {
      const std::string& rival = found.fits[i];
      if (read(rival) == read(chosen)) continue;
      checkData(i >= found.best, "two files would fit, {} and {}; name one exactly, or remove the other", chosen,
                rival);
      warn(formatted("{}: two files would fit; took {}, which has more of the path, and not {}", name.path, chosen,
                     rival));
      break;
    }
    return chosen;
  });
}

Bytes ImportJob::read(const std::string& located) {
  return within(located, [&] {
    const std::string real = search_.resolve(located);
    const InputFile file(real);
    if (read_files_.insert(real).second) {
      file_bytes_ += file.size();
    } else {
      unpack(file.size(), 1);
    }
    return file.read(0, file.size());
  });
}

bool ImportJob::mention(const FileName& name) { return isValid(name.path) && !search(name).fits.empty(); }

FileSearch::Result ImportJob::search(const FileName& name) {
  unpack(1, kBytesPerLook);
  FileSearch::Result found = search_.find(name);
  for (const std::string& path : found.looked_at) {
    unpack(1, kBytesPerLook + (64 * path.size()));
    if (named_files_.insert(path).second) source_.files.push_back(search_.fromCaller(path));
  }
  return found;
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
    report(message);
  } else {
    note("further warnings", 1);
  }
}

void ImportJob::note(const std::string& what, std::size_t count) {
  if (count > 0) counts_[what] += count;
}

void ImportJob::reportCounts() {
  for (const auto& [what, count] : counts_) report(formatted("{}: {}", what, count));
}

void ImportJob::report(const std::string& message) {
  options_->warn(path_ + ": " + message);
  source_.warnings.push_back(message);
}

}  // namespace myr::import
