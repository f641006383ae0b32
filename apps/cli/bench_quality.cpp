#include "cli/bench_quality.h"

#include <algorithm>

#include "host/dolly.h"
#include "host/picture_measures.h"

namespace app::cli {
namespace {

/// At least: eight times the default.
constexpr double kTruthBudgetMib = 2288.0;
/// A dolly ends where the scene is this tall.
constexpr double kLeastDollyPixels = 100.0;

}  // namespace

Picture drawSettled(Stage& stage, const MyrCamera& camera) {
  stage.renderer().settle(camera);
  stage.checkHealth(stage.renderer().draw(camera, Outputs::kColorAndDepth));
  return stage.target().read();
}

ViewOptions truthOptions(const ViewOptions& measured, std::optional<float> pixel_error) {
  ViewOptions truth = measured;
  truth.reference = !pixel_error;
  truth.reference_lods = false;
  if (!pixel_error) {
    truth.temporal_antialiasing = truth.ambient_occlusion = truth.soft_shadows = false;
    truth.shadows = lookOf(measured, true).shadows;
    return truth;
  }
  truth.pixel_error = *pixel_error;
  truth.budget_mib = std::max(measured.budget_mib, kTruthBudgetMib);
  truth.texture_budget_mib = std::max(measured.texture_budget_mib, kTruthBudgetMib);
  truth.max_triangles = std::numeric_limits<std::uint32_t>::max();
  if (measured.reference) {  // which shows neither paint nor wind
    truth.liveries.clear();
    truth.random_liveries = 0;
    truth.no_liveries = true;
    truth.wind = glm::vec2(0.0F);
  }
  return truth;
}

Figures describeDifference(const Picture& picture, Stage& truth, const MyrCamera& camera) {
  truth.renderer().settle(camera);
  const FrameStats stats = truth.renderer().draw(camera, Outputs::kColor);
  truth.checkHealth(stats);
  const Difference difference = differenceOf(picture, truth.target().read());
  return {{"mean", difference.mean}, {"p99", difference.p99}, {"pixel_error", stats.view.achieved_pixel_error}};
}

Figures describeCounts(Stage& stage, const ViewOptions& options, const MyrCamera& camera) {
  const std::uint64_t covered = countCoveredPixels(drawSettled(stage, camera));
  const DrawCounts counts = stage.target().device().count([&] { stage.renderer().draw(camera, Outputs::kColor); });
  Figures figures{{"covered_pixels", covered},
                  {"submitted_triangles", counts.triangles},
                  {"vertex_invocations", counts.vertex_invocations},
                  {"fragment_invocations", counts.fragment_invocations}};
  if (options.reference) return figures;

  const Look look = stage.look();
  stage.renderer().setLook({.mode = MYR_MODE_TRIANGLE, .pipeline = look.pipeline, .pixel_error = look.pixel_error});
  figures.emplace_back("visible_triangles", countVisibleTriangles(drawSettled(stage, camera)));
  stage.renderer().setLook(look);
  return figures;
}

Popping measurePopping(const ViewOptions& options) {
  const ViewOptions ordinary = truthOptions(options, std::nullopt);
  Stage truth(ordinary, true);
  if (truth.camera().orthographic_height > 0.0) throw UsageError("--dolly needs a camera with perspective");
  Stage stage(options, true);
  const std::vector<MyrCamera> cameras = planDolly(truth.contents(), truth.camera(), options.size, kLeastDollyPixels);
  const std::vector<double> usual = measureSteps(truth.renderer(), truth.target(), cameras);
  std::vector<double> ratios = measureSteps(stage.renderer(), stage.target(), cameras);
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = ratios[i] == usual[i] ? 1.0 : ratios[i] / std::max(usual[i], 1.0e-9);
  std::ranges::sort(ratios);
  return {stage.deviceName(), ratios};
}

}  // namespace app::cli
