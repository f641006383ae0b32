// The viewer is a module that `myriad view` loads. So no other command needs a window system's libraries, or waits for
// them to load.
#pragma once

#include "commands/view_setup.h"

/// Runs until the window is closed. It fails as a command does, by throwing.
extern "C" [[gnu::visibility("default")]] void myriadView(const app::ViewOptions& options);
