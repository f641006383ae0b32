#pragma once

#include <string>

#include "core/source.h"

namespace myr::import {

struct ImportOptions {
  /// Lets a model name files that are not in or below its own folder.
  bool allow_outside_files = false;
  bool as_pieces = false;        ///< See joinAsPieces.
  std::uint32_t threads = 0;     ///< 0 for one a core.
  double scale = 1.0;            ///< Metres in the model's unit.
  glm::dvec3 up{0.0, 1.0, 0.0};  ///< In the model, and of unit length.
  WarningSink warn = [](const std::string&) {};
};

/// Reads a model, chosen by its extension, into clean meshes (see clean.h). Errors and warnings name the file.
Source importModel(const std::string& path, const ImportOptions& options);

}  // namespace myr::import
