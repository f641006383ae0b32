// What `bench` makes of the frames that it timed.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/bench_runs.h"

namespace app::cli {

/// Numbers by their keys in the JSON.
using Figures = std::vector<std::pair<std::string, double>>;

double medianCpuMs(const Frames& frames);
/// Medians: the totals, then each pass.
Figures describeGpuTimes(const Frames& frames);
/// How a moving camera fared.
Figures describePath(const Frames& frames, float pixel_error);

/// To five places.
Json toJson(double figure);
Json toJson(const Figures& figures);

}  // namespace app::cli
