// The models that the files in tests/format/v1 were built from. Those files stand for all that users have built, and
// are never made again; so these models must not change either. They come from formulas alone.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/source.h"

namespace test {

/// A still life of every kind of material and map; a sheet of many groups, far from the origin; skins, morph targets,
/// pieces and clips; and two plants, of which one has an impostor.
constexpr std::array<std::string_view, 4> kSamples{"materials", "sheet", "rigs", "plants"};

myr::Source makeSample(std::string_view name);
std::string samplePath(std::string_view name);

}  // namespace test
