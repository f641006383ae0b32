#pragma once

#include "commands/casting.h"
#include "commands/input.h"
#include "common/json.h"

namespace app {

struct ExportOptions {
  std::string input;
  InputOptions building;
  AnimationOptions animation;
  std::string output;
  double error = 0.0;
  std::optional<std::uint64_t> triangles;
  bool flatten = false;
};

/// Writes the file, and returns its `triangles` and its `error`.
Json exportCut(const ExportOptions& options);

}  // namespace app
