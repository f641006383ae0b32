// Decides what of an input is drawn as characters.
#pragma once

#include <optional>
#include <string>

#include "animation/cast.h"

namespace app {

struct AnimationOptions {
  std::optional<std::string> clip;  ///< A name or a number.
  bool clip_is_optional = false;    ///< A model that lacks it then stands at rest.
  double time = 0.0;
  std::optional<std::uint32_t> demo_count;  ///< Of a demo's mechs.
};

/// One actor, with all the model's meshes as its one part. They are taken out of the instances of `contents`.
Cast castWholeModel(const MyrContents* model, Contents& contents);

/// Makes one character of a model with skins, morph targets or a clip in use, and the mechs of a demo. What they
/// show is taken out of the instances of `contents`. `model` is null for a page source, and must outlive the result.
std::optional<Cast> castFrom(const std::string& input, const MyrContents* model, const AnimationOptions& options,
                             Contents& contents);

bool showsAnyMesh(const Contents& contents, const std::optional<Cast>& cast);

}  // namespace app
