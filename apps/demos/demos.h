// The built-in scenes, named "demo:NAME". Each has cameras, and the first is its default view.
#pragma once

#include <myriad/handles.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace app::demos {

/// Rises whenever a demo changes, so that cached builds are not reused.
constexpr std::uint32_t kRevision = 4;

bool isDemo(const std::string& input);
/// `size` scales the number of unique triangles, and texels. The error for an unknown name lists the known ones.
myriad::Source generate(const std::string& input, double size);

/// This demo has no source; see box.h.
constexpr const char* kBoxName = "demo:box";

/// This demo's source holds only its parts; see mechs/crowd.h.
constexpr const char* kMechsName = "demo:mechs";

/// This one's mechs and their script are in forest/forest.h.
constexpr const char* kForestName = "demo:forest";

/// This one's mechs are in hangar/hangar.h.
constexpr const char* kHangarName = "demo:hangar";

/// Whether it is a demo with mechs, which move and are painted by themselves.
inline bool hasMechs(const std::string& input) {
  return input == kMechsName || input == kForestName || input == kHangarName;
}

/// For MyrBuildDesc: what a demo says of each of its meshes. Empty if it, or any other input, leaves that to the
/// builder.
std::vector<MyrFoliage> foliageByMesh(const std::string& input, const MyrSource* source);

myriad::Source makeCity(double size);
myriad::Source makeForest(double size);
myriad::Source makeHangar(double size);
myriad::Source makeMechs(double size);
myriad::Source makeShore(double size);
myriad::Source makeValley(double size);

}  // namespace app::demos
