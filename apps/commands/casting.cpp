#include "commands/casting.h"

#include <algorithm>

#include "commands/names.h"
#include "common/failure.h"
#include "common/terminal.h"
#include "demos/demos.h"
#include "demos/forest/forest.h"
#include "demos/hangar/hangar.h"
#include "demos/mechs/crowd.h"

namespace app {
namespace {

bool playsClip(const MyrContents* model, const AnimationOptions& options) {
  if (!options.clip || !options.clip_is_optional) return options.clip.has_value();
  std::vector<std::string> names(get<MyrContentsInfo>(myrGetContentsInfo, model).clip_count);
  for (std::uint32_t i = 0; i < names.size(); ++i) names[i] = get<MyrClip>(myrGetClip, model, i).name;
  return findNamed(names, *options.clip).has_value();
}

}  // namespace

Cast castWholeModel(const MyrContents* model, Contents& contents) {
  Cast cast(model, model);
  if (!contents.instances.empty()) {
    cast.slots = {{"model", {cast.fit("whole", {})}}};
    cast.actors = {{.parts = {0}}};
  }
  cast.rest_min = contents.bounds_min;
  cast.rest_max = contents.bounds_max;
  contents.instances.clear();
  return cast;
}

std::optional<Cast> castFrom(const std::string& input, const MyrContents* model, const AnimationOptions& options,
                             Contents& contents) {
  const auto deforms = [](const MyrNode& node) { return node.skin != MYR_NONE || node.morph_count > 0; };
  std::optional<Cast> cast;
  if (input == demos::kMechsName) {
    cast = demos::mechs::castCrowd(model, options.demo_count.value_or(demos::mechs::kUsualMechs), contents);
  } else if (input == demos::kForestName) {
    cast = demos::forest::castPatrol(model, options.demo_count.value_or(demos::forest::kUsualMechs), contents);
  } else if (input == demos::kHangarName) {
    cast = demos::hangar::castSquadron(model, options.demo_count.value_or(demos::hangar::kMechs), contents);
  } else if (model != nullptr && (playsClip(model, options) || std::ranges::any_of(contents.instances, deforms))) {
    cast = castWholeModel(model, contents);
  }

  Playback playback{.time = options.time};
  if (options.clip) {
    const std::vector<std::string> names = cast ? cast->clipNames() : std::vector<std::string>();
    playback.clip = findNamed(names, *options.clip).value_or(MYR_NONE);
    if (playback.clip == MYR_NONE && !options.clip_is_optional) {
      throw Failure("{}: it has no clip \"{}\"; it has {}", input, *options.clip, listed(names));
    }
  }
  if (cast) cast->play(playback);
  return cast;
}

bool showsAnyMesh(const Contents& contents, const std::optional<Cast>& cast) {
  return !contents.instances.empty() || (cast && !cast->actors.empty());
}

}  // namespace app
