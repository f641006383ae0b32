// The models that the files in tests/format/v1, v2 and so on were built from. Those files stand for all that users have
// built, and are never made again once they are released; so these models must not change either. They come from
// formulas alone.
#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/source.h"

namespace test {

/// A kept file.
struct Sample {
  std::uint32_t version;  ///< Of the format.
  std::string_view name;  ///< Of its model.

  [[nodiscard]] std::string path() const;
  friend std::ostream& operator<<(std::ostream& out, const Sample& it) { return out << it.name << '_' << it.version; }
};

/// Together they use every part of that version of the format.
std::vector<Sample> samplesOf(std::uint32_t version);

myr::Source makeSample(std::string_view name);
/// With today's builder and format, and the options that the kept files had.
void buildSample(std::string_view name, const std::string& path);

}  // namespace test
