#pragma once

#include <map>
#include <vector>

#include "host/virtual_renderer.h"
#include "viewer/selection.h"

namespace app::viewer {

/// Makes a renderer draw only the entries of an outline that are shown. It calls it only for what has changed.
class Hider {
 public:
  /// `renderer` has the outline's scene. Both must outlive this.
  Hider(VirtualRenderer& renderer, const Outline& outline)
      : renderer_(&renderer), outline_(&outline), shown_(outline.size(), true) {}

  /// Returns false if it had done so already.
  bool follow(const Visibility& visibility, const std::optional<Cast>& cast);
  /// Call it once an actor has taken another part, which starts out whole.
  void noteSwap(const Cast& cast, std::size_t actor, std::size_t slot);

 private:
  void trimPart(const Cast& cast, std::size_t actor, std::size_t slot);

  VirtualRenderer* renderer_;
  const Outline* outline_;
  std::vector<bool> shown_;
  std::uint64_t version_ = 0;
  /// The nodes that are left of a part, by actor and slot. A part that is whole has none here.
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::uint32_t>> trimmed_;
};

}  // namespace app::viewer
