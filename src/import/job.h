#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/file.h"
#include "core/source.h"
#include "import/classic_material.h"
#include "import/file_search.h"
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

  /// The path of a file that the model names, from the model's folder; see FileSearch. Fails, with the cause, if there
  /// is none that may be read, or if two that differ fit equally well.
  std::string locate(const FileName& name);
  /// Reads a file that was located.
  Bytes read(const std::string& located);
  /// Reads a file that the model names, by the whole of its path.
  Bytes readSibling(const std::string& path) { return read(locate({.path = path, .tail_will_do = false})); }
  /// Failing that, by its tail.
  Bytes readSiblingOrNamesake(const std::string& path) { return read(locate({.path = path})); }
  /// Lists a file among the source's though it may not be read, so that no output takes its place. Returns whether any
  /// file fits.
  bool mention(const FileName& name);
  /// The size of the files that have been read so far, each once.
  [[nodiscard]] std::uint64_t fileBytes() const { return file_bytes_; }
  /// Call before making `count` things of `size` bytes that the files do not hold one for one. Fails once the total is
  /// out of all proportion to the files.
  void unpack(std::uint64_t count, std::uint64_t size);

  /// By the image that stands in for them.
  std::map<std::uint32_t, TiledMaps>& tiledMaps() { return tiled_maps_; }

  /// Makes `mesh` the whole scene, named after the file. Triangles without a material get a plain one.
  void addOnlyMesh(TriangleMesh mesh);

  void warn(const std::string& message);
  /// Counts things that are left out, such as "points".
  void skip(const std::string& what, std::size_t count) { note("skipped " + what, count); }
  /// Counts things that the user should know of; each kind gets one warning, from reportCounts.
  void note(const std::string& what, std::size_t count);
  void reportCounts();

 private:
  FileSearch::Result search(const FileName& name);
  void report(const std::string& message);

  std::string path_;
  const ImportOptions* options_;
  InputFile file_;
  FileSearch search_;
  Source source_;
  std::map<std::uint32_t, TiledMaps> tiled_maps_;
  std::set<std::string> named_files_;
  std::set<std::string> read_files_;  ///< With links followed.
  std::uint64_t file_bytes_;
  std::uint64_t unpacked_bytes_ = 0;
  std::size_t warnings_ = 0;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace myr::import
