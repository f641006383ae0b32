// The apps' liveries as files, with images beside them. The library reads and writes the text.
#pragma once

#include <string>

#include "paint/livery.h"

namespace app {

/// Also reads the images that it names. An error names the file, the key and the cause.
Livery readLivery(const std::string& path);

/// Leaves out what is at its default, and names images relative to `path`.
void writeLivery(const Livery& livery, const std::string& path);

}  // namespace app
