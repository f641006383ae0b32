// The apps' liveries as files, with images beside them. The library reads and writes the text.
#pragma once

#include <string>
#include <string_view>

#include "paint/livery.h"

namespace app {

/// Also reads the images that it names. An error names the file, the key and the cause.
Livery readLivery(const std::string& path);
/// The same from `text`, which is not empty, as if that lay at `path`.
Livery parseLivery(const std::string& path, std::string_view text);

/// Leaves out what is at its default, and names images relative to `path`.
void writeLivery(const Livery& livery, const std::string& path);

}  // namespace app
