#pragma once

#include <cstdint>
#include <optional>

#include "layout/view.h"

namespace myr::render {

/// What one draw of a view does with its history. The fields are layout::View's.
struct HistoryStep {
  std::uint32_t kind = layout::kNoHistory;
  std::uint32_t plane = 0;
  std::uint32_t still_draws = 0;
  std::uint32_t motion_plane = 0;
  glm::vec2 jitter{0.0F};
  bool is_restless = false;
  bool is_converging = false;  ///< Another draw would change the picture, though nothing else did.
};

/// The state of a view's temporal anti-aliasing.
class History {
 public:
  /// Everything that a picture depends on, besides its aim.
  struct Versions {
    std::uint64_t scene = 0;
    std::uint64_t options = 0;

    bool operator==(const Versions&) const = default;
  };

  /// A scene is restless if it may change unseen, as one with the host's shaders does. It is then never still.
  [[nodiscard]] HistoryStep plan(const Versions& versions, bool has_same_aim, bool is_restless) const;
  /// The step has been recorded.
  void advance(const HistoryStep& step, const Versions& versions);
  /// The view has been drawn without it.
  void forget() { shown_.reset(); }

 private:
  std::optional<Versions> shown_;
  std::uint32_t plane_ = 0;
  std::uint32_t still_draws_ = 0;
  std::uint32_t draws_ = 0;
};

}  // namespace myr::render
