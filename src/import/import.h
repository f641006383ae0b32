#pragma once

#include <string>

#include "core/source.h"

namespace myr::import {

struct ImportOptions {
  /// Lets a model name files that are not in or below its own folder.
  bool allow_outside_files = false;
  WarningSink warn = [](const std::string&) {};
};

/// Reads a model, chosen by its extension, into clean meshes (see clean.h). Errors and warnings name the file.
Source importModel(const std::string& path, const ImportOptions& options);

}  // namespace myr::import
