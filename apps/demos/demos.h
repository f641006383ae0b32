// The built-in scenes, named "demo:NAME". Each has cameras, and the first is its default view.
#pragma once

#include <myriad/handles.hpp>

#include <cstdint>
#include <string>

namespace app::demos {

/// Rises whenever a demo changes, so that cached builds are not reused.
constexpr std::uint32_t kRevision = 1;

bool isDemo(const std::string& input);
/// `size` scales the number of unique triangles. The error for an unknown name lists the known ones.
myriad::Source generate(const std::string& input, double size);

/// This demo has no source; see box.h.
constexpr const char* kBoxName = "demo:box";

/// This demo's source holds only its parts; see mechs/crowd.h.
constexpr const char* kMechsName = "demo:mechs";

myriad::Source makeCity(double size);
myriad::Source makeMechs(double size);
myriad::Source makeValley(double size);

}  // namespace app::demos
