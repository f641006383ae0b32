#include "demos/demos.h"

#include <algorithm>
#include <array>

#include "common/failure.h"
#include "common/terminal.h"
#include "demos/forest/forest.h"
#include "demos/hangar/glows.h"
#include "demos/setting.h"

namespace app::demos {
namespace {

struct Demo {
  const char* name;
  myriad::Source (*make)(double size);
};

constexpr std::array kDemos{Demo{"demo:valley", makeValley}, Demo{"demo:city", makeCity},
                            Demo{kMechsName, makeMechs},     Demo{kForestName, makeForest},
                            Demo{"demo:shore", makeShore},   Demo{kHangarName, makeHangar}};

}  // namespace

bool isDemo(const std::string& input) { return input.starts_with("demo:"); }

const Setting* settingOf(const std::string& input) {
  // The budget gives each of its lights a map of 512 by 512.
  static constexpr Setting kHangar{hangar::drawSurroundings, 0.7F, std::uint64_t{192} << 20U};
  return input == kHangarName ? &kHangar : nullptr;
}

std::vector<MyrFoliage> foliageByMesh(const std::string& input, const MyrSource* source) {
  if (input != kForestName && input != kHangarName) return {};
  std::vector foliage(get<MyrContentsInfo>(myrGetContentsInfo, myrGetSourceContents(source)).mesh_count,
                      MYR_FOLIAGE_NONE);
  if (input == kForestName)
    std::fill_n(foliage.begin() + forest::kFirstPlantMesh, forest::kSpeciesCount, MYR_FOLIAGE_ALL);
  return foliage;
}

myriad::Source generate(const std::string& input, double size) {
  if (input == kBoxName) {
    throw Failure("{}: it has no end, so it cannot be built, exported or drawn as ordinary meshes", input);
  }
  std::string known = kBoxName;
  for (const Demo& demo : kDemos) {
    if (input == demo.name) {
      say(formatted("generating {}", input));
      return demo.make(size);
    }
    known += formatted(", {}", demo.name);
  }
  throw Failure("{}: there is no such demo; there are {}", input, known);
}

}  // namespace app::demos
