#pragma once

#include <cstddef>
#include <map>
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

  [[nodiscard]] ByteSpan bytes() const { return bytes_; }
  Source& source() { return source_; }
  /// The file's name, without its folder or extension.
  [[nodiscard]] std::string name() const;

  /// Reads a file that the model names, relative to the model's folder.
  Bytes readSibling(const std::string& relative_path);

  /// Makes `mesh` the whole scene, named after the file. Triangles without a material get a plain one.
  void addOnlyMesh(TriangleMesh mesh);

  void warn(const std::string& message) const;
  /// Counts things that are left out, such as "points"; each kind gets one warning, from reportSkipped.
  void skip(const std::string& what, std::size_t count);
  void reportSkipped() const;

 private:
  std::string path_;
  const ImportOptions* options_;
  Bytes bytes_;
  Source source_;
  std::map<std::string, std::size_t> skipped_;
};

}  // namespace myr::import
