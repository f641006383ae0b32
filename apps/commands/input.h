// An input is the name of a .myr, of a model file, or of a built-in scene as "demo:NAME".
#pragma once

#include <myriad/builder.h>

#include <myriad/handles.hpp>

#include <array>
#include <functional>
#include <string>

#include "common/output_files.h"
#include "common/terminal.h"

namespace app {

struct InputOptions {
  bool allow_outside_files = false;
  double precision = 0.0;                   ///< Metres; 0 for the builder's choice.
  std::uint32_t threads = 0;                ///< 0 for one a core.
  double demo_size = 1.0;                   ///< Scales the unique triangles of a demo.
  double scale = 1.0;                       ///< Metres in a model's unit.
  std::array<double, 3> up{0.0, 1.0, 0.0};  ///< In a model.
  bool as_pieces = false;
  MyrFoliage foliage = MYR_FOLIAGE_DETECT;
  MyrLog warnings = warningLog();
  /// Hears of each file of an input before anything is built from it, and as well if it was built before.
  FileListener on_file = [](const std::string&) {};
  /// Hears how much of a build is done, in place of the terminal's bar. Returning false cancels it.
  std::function<bool(float fraction)> progress;
};

/// Fails for a .myr, which does not hold its source.
void checkHasSource(const std::string& input);
/// Checks that first.
myriad::Source openSource(const std::string& input, const InputOptions& options);

/// Builds with a progress bar. An interrupt cancels it, and leaves `path` as it was.
void buildAsset(const MyrSource* source, const std::string& input, const std::string& path,
                const InputOptions& options);

/// Opens a .myr, or builds anything else through the cache. Either way, it gives the warnings of the build.
myriad::Asset openAsset(const std::string& input, const InputOptions& options);

}  // namespace app
