#include "cli/bench_figures.h"

#include <algorithm>
#include <functional>

namespace app::cli {
namespace {

template <typename Measure>
double percentile(const Frames& frames, double share, const Measure& measure) {
  std::vector<double> values(frames.size());
  std::ranges::transform(frames, values.begin(), measure);
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  return std::lerp(values[static_cast<std::size_t>(place)], values[static_cast<std::size_t>(std::ceil(place))],
                   glm::fract(place));
}

double visibilityMs(const FrameStats& frame) { return frame.scene.update_ms + frame.view.visibility_ms; }
double shadingMs(const FrameStats& frame) { return frame.view.shading_ms; }
double shadowsMs(const FrameStats& frame) { return frame.view.shadows_ms; }
double totalMs(const FrameStats& frame) { return visibilityMs(frame) + shadowsMs(frame) + shadingMs(frame); }

}  // namespace

double medianCpuMs(const Frames& frames) { return percentile(frames, 0.5, std::mem_fn(&FrameStats::cpu_ms)); }

Figures describeGpuTimes(const Frames& frames) {
  Figures medians{{"visibility", percentile(frames, 0.5, visibilityMs)},
                  {"shadows", percentile(frames, 0.5, shadowsMs)},
                  {"shading", percentile(frames, 0.5, shadingMs)},
                  {"total", percentile(frames, 0.5, totalMs)},
                  {"update", percentile(frames, 0.5, [](const FrameStats& frame) { return frame.scene.update_ms; })},
                  {"plants", percentile(frames, 0.5, [](const FrameStats& frame) { return frame.scene.plants_ms; })}};
  for (std::uint32_t i = 0; i < frames.back().view.pass_count; ++i) {
    medians.emplace_back(frames.back().view.passes[i].name,
                         percentile(frames, 0.5, [&](const FrameStats& frame) { return frame.view.passes[i].ms; }));
  }
  return medians;
}

Figures describePath(const Frames& frames, float pixel_error) {
  const auto error = [](const FrameStats& frame) { return double{frame.view.achieved_pixel_error}; };
  const auto coarser =
      std::ranges::count_if(frames, [&](const FrameStats& frame) { return isCoarser(frame, pixel_error); });
  const auto blur = [](const FrameStats& frame) { return static_cast<double>(frame.scene.texture_levels_short); };
  const auto tiles = static_cast<double>(frames.back().scene.tiles_loaded - frames.front().scene.tiles_loaded);
  const double seconds = kStepSeconds * static_cast<double>(std::max<std::size_t>(frames.size() - 1, 1));
  return {{"total_ms_p99", percentile(frames, 0.99, totalMs)},
          {"total_ms_max", percentile(frames, 1.0, totalMs)},
          {"frames_coarser", static_cast<double>(coarser)},
          {"pixel_error_median", percentile(frames, 0.5, error)},
          {"pixel_error_p99", percentile(frames, 0.99, error)},
          {"pixel_error_max", percentile(frames, 1.0, error)},
          {"tiles_a_second", tiles / seconds},
          {"texture_levels_short_median", percentile(frames, 0.5, blur)},
          {"texture_levels_short_p99", percentile(frames, 0.99, blur)}};
}

Json toJson(double figure) {
  const double rounded = std::round(figure * 1.0e5) / 1.0e5;
  // A round count would otherwise be written with a point.
  return rounded == std::round(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

Json toJson(const Figures& figures) {
  Json object = Json::object();
  for (const auto& [name, value] : figures) object[name] = toJson(value);
  return object;
}

}  // namespace app::cli
