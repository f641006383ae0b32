// myriad_bench_pictures MODEL...
//
// Judges the default picture of each model against its source's, as the ordinary renderer draws that: near, middling
// and far, each from several sides. It prints a row for each distance. On a shiny model, colour also changes with the
// normals, so the pictures are judged again with a flat colour for each material. The ordinary renderer draws no
// lobes, so where a model has any, the shaded pictures are judged against its own at full detail.
//
// Gaps and details that are finer than a pixel come and go with any move, however small. To tell how much of a count is
// that, the source is also judged against itself, half a pixel aside.
#include <cstdio>
#include <filesystem>
#include <numbers>
#include <span>

#include "commands/view_setup.h"
#include "common/cameras.h"
#include "common/failure.h"
#include "host/picture_judge.h"
#include "reference/reference_renderer.h"

namespace app {
namespace {

constexpr std::uint32_t kSide = 512;
constexpr double kFieldOfView = std::numbers::pi / 3.0;
constexpr int kSides = 6;
constexpr double kShift = 0.5;

struct Distance {
  const char* name;
  double pixels;  ///< That the diagonal of the model's box spans.
};
constexpr std::array<Distance, 3> kDistances{{{"near", 640.0}, {"middling", 160.0}, {"far", 40.0}}};

/// Each side is turned from the one before by the golden angle, and is a little higher. `shift` is in pixels.
MyrCamera cameraFor(const Contents& contents, double pixels, int side, double shift = 0.0) {
  const double turn = 0.4 + (side * 2.0 * std::numbers::pi / std::numbers::phi);
  const double rise = 0.1 + (0.8 * side / kSides);
  const glm::dvec3 toward(std::sin(turn) * std::cos(rise), std::sin(rise), std::cos(turn) * std::cos(rise));
  const double pixel = glm::distance(contents.bounds_min, contents.bounds_max) / pixels;
  const double range = pixel * kSide / (2.0 * std::tan(kFieldOfView / 2.0));
  const glm::dvec3 right(std::cos(turn), 0.0, -std::sin(turn));
  const glm::dvec3 aside = (0.8 * right) + (0.6 * glm::cross(toward, right));
  const glm::dvec3 middle = ((contents.bounds_min + contents.bounds_max) / 2.0) + (aside * shift * pixel);
  return lookAtScene(contents, middle + (toward * range), middle, kFieldOfView);
}

void report(const Target& target, const std::string& input) {
  const ViewOptions options{.input = input, .size = glm::uvec2(kSide)};
  const myriad::Source source = openSource(input, {});
  const myriad::Asset asset = openAsset(input, {});
  Contents contents(myrGetSourceContents(source.get()));
  const std::optional<Cast> source_cast = castFrom(input, myrGetSourceContents(source.get()), {}, contents);
  ReferenceRenderer reference(target, source.get(), contents, source_cast);
  reference.readMasksAtFullSize();
  Contents built = contentsOfDrawable(asset.get());
  const std::optional<Cast> cast = castFrom(input, myrGetAssetContents(asset.get()), {}, built);
  const std::unique_ptr<VirtualRenderer> renderer =
      makeVirtualRenderer(target, options, asset.get(), built, cast, false, {});

  const bool has_lobes =
      std::ranges::any_of(built.materials, [](const MyrMaterial& each) { return each.lobes.present; });

  for (const Distance& distance : kDistances) {
    Verdict verdict;
    Verdict by_material;
    Verdict control;
    std::uint64_t triangles = 0;
    for (int turn = 0; turn < 2 * kSides; ++turn) {
      const MyrCamera camera = cameraFor(contents, distance.pixels, turn % kSides);
      const Look look{.mode = turn < kSides ? MYR_MODE_SHADED : MYR_MODE_MATERIAL};
      reference.setLook(look);
      renderer->setLook(look);
      reference.draw(camera, Outputs::kColorAndDepth);
      const Picture source_picture = target.read();
      Picture truth = source_picture;
      if (has_lobes && turn < kSides) {
        renderer->setLook({.pixel_error = 0.0F});
        renderer->settle(camera);
        renderer->draw(camera, Outputs::kColorAndDepth);
        truth.color = target.read().color;
        renderer->setLook(look);
      }
      renderer->settle(camera);
      triangles += renderer->draw(camera, Outputs::kColorAndDepth).view.drawn_triangles;
      (turn < kSides ? verdict : by_material).add(target.read(), truth, camera);
      if (turn >= kSides) continue;
      reference.draw(cameraFor(contents, distance.pixels, turn, kShift), Outputs::kColorAndDepth);
      control.add(target.read(), source_picture, camera);
    }
    std::puts(formatted("| `{}` | {} | {} | {} | {:.2f} | {:.2f} | {:.0f} | {} | {} | {:.2f} |",
                        std::filesystem::path(input).stem().string(), distance.name, verdict.inner, verdict.see_through,
                        100.0 * by_material.wrongColorShare(), 100.0 * verdict.wrongColorShare(),
                        100.0 * verdict.coverage(), triangles / kSides / 2, control.see_through,
                        100.0 * control.wrongColorShare())
                  .c_str());
  }
}

void run(std::span<char*> inputs) {
  if (inputs.empty()) throw Failure("usage: myriad_bench_pictures MODEL...");
  const Device device;
  const Target target(device, glm::uvec2(kSide));
  std::puts(
      "| Model | Distance | Inner pixels | See through | Another material, % | Another colour, % | Coverage, % | "
      "Triangles | Shifted source: see through | Another colour, % |");
  for (const char* input : inputs) {
    try {
      report(target, input);
    } catch (const Failure& failure) {
      std::fprintf(stderr, "%s\n", failure.what());  // NOLINT(modernize-use-std-print)
    }
  }
}

}  // namespace
}  // namespace app

int main(int count, char** arguments) {
  try {
    app::run(std::span(arguments, static_cast<std::size_t>(count)).subspan(1));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());  // NOLINT(modernize-use-std-print)
    return 1;
  }
}
