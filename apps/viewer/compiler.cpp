#include "viewer/compiler.h"

#include "common/failure.h"

namespace app::viewer {

Compiler::ViewKind Compiler::kindOf(const MyrViewDesc& view) {
  return {view.pipeline,          view.samples,     view.shadow_size > 0, view.temporal_antialiasing,
          view.ambient_occlusion, view.soft_shadows};
}

void Compiler::ask(const Needs& needs) {
  // One request at a time: two would each compile for a scene that lacks the other's features, and is never drawn.
  if (busy_ || has(needs)) return;
  const MyrCompileDesc desc{.struct_size = sizeof desc,
                            .features = needs.features,
                            .view_count = needs.view ? 1U : 0U,
                            .views = needs.view ? &*needs.view : nullptr};
  call(myrCompileAhead, renderer_, &desc);
  asked_features_ |= needs.features;
  if (needs.view) asked_views_.insert(kindOf(*needs.view));
  busy_ = true;
}

void Compiler::update() {
  if (!busy_ || get<MyrRendererStats>(myrGetRendererStats, renderer_).compile_jobs > 0) return;
  ready_features_ = asked_features_;
  busy_ = false;
}

bool Compiler::has(const Needs& needs) const {
  // Making any view waits for all that is being compiled.
  return (needs.features & ~ready_features_) == 0 &&
         (!needs.view || (!busy_ && asked_views_.contains(kindOf(*needs.view))));
}

}  // namespace app::viewer
