#pragma once

#include <deque>

#include "viewer/graph.h"
#include "viewer/session.h"

namespace app::viewer {

/// Graphs of the latest frames: time, triangles, memory and streaming.
class StatsPanel {
 public:
  /// Call it after each frame that is drawn, whether or not the panel shows.
  void record(const FrameStats& stats);
  void clear() { frames_.clear(); }
  /// The session must have a scene.
  void draw(Session& session);

 private:
  template <typename Measure>
  Series series(const char* name, const Measure& measure) const;
  /// Of a count that only rises: how much it rose in each frame.
  [[nodiscard]] Series rises(const char* name, std::uint64_t MyrRendererStats::* count) const;
  [[nodiscard]] std::vector<Series> passes() const;

  std::deque<FrameStats> frames_;
  bool continuous_ = true;
};

}  // namespace app::viewer
