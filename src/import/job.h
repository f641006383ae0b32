#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/file.h"
#include "core/source.h"
#include "import/import.h"

namespace myr::import {

/// What every reader works with: the file, the files beside it, the source being filled, and the warnings.
class ImportJob {
 public:
  /// `options` must outlive this.
  ImportJob(std::string path, const ImportOptions& options);

  [[nodiscard]] const InputFile& file() const { return file_; }
  [[nodiscard]] Bytes readWhole() const { return file_.read(0, file_.size()); }
  Source& source() { return source_; }
  /// The file's name, without its folder or extension.
  [[nodiscard]] std::string name() const;

  /// Reads a file that the model names, relative to the model's folder.
  Bytes readSibling(const std::string& relative_path);
  /// Failing that, reads the file of that name in the model's folder. Exporters write paths of their own machine, and
  /// the file is then usually sent beside the model.
  Bytes readSiblingOrNamesake(const std::string& path);
  /// The size of the files that have been read so far, each once.
  [[nodiscard]] std::uint64_t fileBytes() const { return file_bytes_; }
  /// Call before making `count` things of `size` bytes that the files do not hold one for one. Fails once the total is
  /// out of all proportion to the files.
  void unpack(std::uint64_t count, std::uint64_t size);

  /// Makes `mesh` the whole scene, named after the file. Triangles without a material get a plain one.
  void addOnlyMesh(TriangleMesh mesh);

  void warn(const std::string& message);
  /// Counts things that are left out, such as "points".
  void skip(const std::string& what, std::size_t count) { note("skipped " + what, count); }
  /// Counts things that the user should know of; each kind gets one warning, from reportCounts.
  void note(const std::string& what, std::size_t count);
  void reportCounts() const;

 private:
  std::string path_;
  const ImportOptions* options_;
  InputFile file_;
  Source source_;
  std::set<std::string> named_files_;
  std::set<std::string> read_files_;  ///< With links followed.
  std::uint64_t file_bytes_;
  std::uint64_t unpacked_bytes_ = 0;
  std::size_t warnings_ = 0;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace myr::import
