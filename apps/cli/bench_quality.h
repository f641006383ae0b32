// What `bench` measures besides time: how near a picture is to the truth, how much it pops, and what the hardware did.
#pragma once

#include <optional>

#include "cli/bench_figures.h"

namespace app::cli {

/// Once streaming has settled.
Picture drawSettled(Stage& stage, const MyrCamera& camera);

/// What `--compare` draws: the same scene as ordinary meshes, or else at a finer error with more memory.
ViewOptions truthOptions(const ViewOptions& measured, std::optional<float> pixel_error);
Figures describeDifference(const Picture& picture, Stage& truth, const MyrCamera& camera);

/// Of one settled frame. `options` are the stage's.
Figures describeCounts(Stage& stage, const ViewOptions& options, const MyrCamera& camera);

struct Popping {
  std::string device;
  /// For each step of a dolly, how much the picture changes over how much that of ordinary meshes does; sorted.
  std::vector<double> ratios;
};

Popping measurePopping(const ViewOptions& options);

}  // namespace app::cli
