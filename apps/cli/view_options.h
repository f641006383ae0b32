#pragma once

#include "cli/commands.h"
#include "commands/view_setup.h"

namespace app::cli {

/// Adds those that pose a scene.
void addAnimationOptions(CLI::App& command, AnimationOptions& options);

void addBackground(CLI::App& command, ViewOptions& options);

/// Adds the options that `render`, `bench` and `view` share.
void addViewOptions(CLI::App& command, ViewOptions& options);

}  // namespace app::cli
