#pragma once

#include "cli/commands.h"
#include "host/view_setup.h"

namespace app::cli {

/// Adds the options that `render`, `bench` and `view` share.
void addViewOptions(CLI::App& command, ViewOptions& options);

}  // namespace app::cli
