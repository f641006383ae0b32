#include "viewer/stats_panel.h"

#include <algorithm>
#include <utility>

#include "viewer/widgets.h"

namespace app::viewer {
namespace {

std::string describeMs(double ms) { return formatted("{:.{}f} ms", ms, ms < 10.0 ? 3 : 1); }

std::string describeBytes(double bytes) { return withUnit(static_cast<std::uint64_t>(bytes)); }

}  // namespace

void StatsPanel::record(const FrameStats& stats) {
  if (frames_.size() == kGraphFrames) frames_.pop_front();
  frames_.push_back(stats);
}

template <typename Measure>
Series StatsPanel::series(const char* name, const Measure& measure) const {
  Series made{.name = name};
  for (const FrameStats& frame : frames_) made.values.push_back(static_cast<double>(measure(frame)));
  return made;
}

Series StatsPanel::rises(const char* name, std::uint64_t MyrRendererStats::* count) const {
  std::uint64_t before = frames_.front().scene.*count;
  return series(name, [&](const FrameStats& frame) {
    // A new renderer counts from zero again.
    const std::uint64_t now = frame.scene.*count;
    return now - std::min(std::exchange(before, now), now);
  });
}

std::vector<Series> StatsPanel::passes() const {
  std::vector<Series> stack{series("update", [](const FrameStats& frame) { return frame.scene.update_ms; })};
  for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
    const MyrViewStats& view = frames_[frame].view;
    for (const MyrPassTime& pass : std::span(view.passes).first(view.pass_count)) {
      auto found = std::ranges::find(stack, pass.name, &Series::name);
      if (found == stack.end()) found = stack.insert(found, {pass.name, std::vector<double>(frames_.size())});
      found->values[frame] += pass.ms;
    }
  }
  return stack;
}

void StatsPanel::draw(Session& session) {
  ImGui::Checkbox("Keep drawing", &continuous_);
  hint("Otherwise a frame is drawn only when something changes");
  session.setContinuous(continuous_);
  if (frames_.empty()) return;

  const FrameStats& last = frames_.back();
  drawGraph("GPU time", passes(), describeMs);
  drawGraph("Triangles drawn",
            {series("view", [](const FrameStats& frame) { return frame.view.drawn_triangles; }),
             series("shadows", [](const FrameStats& frame) { return frame.view.shadow_triangles; })},
            shortCount);
  drawGraph("GPU memory",
            {series("resident geometry", [](const FrameStats& frame) { return frame.scene.resident_bytes; }),
             series("textures", [](const FrameStats& frame) { return frame.scene.texture_bytes; }),
             series("the view's images", [](const FrameStats& frame) { return frame.view.view_bytes; })},
            describeBytes);
  drawGraph("Pages a frame",
            {rises("loaded", &MyrRendererStats::pages_loaded), rises("evicted", &MyrRendererStats::pages_evicted)},
            shortCount);

  ImGui::SeparatorText("Latest frame");
  const glm::uvec2 size = session.scene()->canvas()->target().size();
  fact("Picture", formatted("{} x {}", size.x, size.y));
  fact("Instances", withCommas(last.scene.instances));
  fact("In scene", withCommas(last.scene.scene_triangles) + " triangles");
  fact("Clusters", withCommas(last.view.drawn_clusters));
  fact("Draws", withCommas(last.view.draw_calls));
  fact("Error", formatted("{:.2f} pixels", last.view.achieved_pixel_error));
  fact("Budget", withUnit(last.scene.geometry_bytes));
  fact("CPU time", describeMs(last.cpu_ms));
  fact("Stalls", withCommas(session.scene()->stalls()));
  hint("Shaders that the window has had to wait for");
  if (last.scene.load_failures > 0) fact("Bad reads", withCommas(last.scene.load_failures), kErrorColor);
  paragraph(session.device().properties().deviceName);
}

}  // namespace app::viewer
