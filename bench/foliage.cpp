// myriad_bench_foliage MODEL...
//
// Measures how well plants keep their coverage and their colour as they get smaller, from two sides and from above.
// The truth is the source, drawn by the ordinary renderer at 2048 pixels across. Against it, the plant is drawn at a
// pixel of error, at heights from 256 pixels to 16, in many copies that each lie differently on the pixels.
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <cstdio>
#include <filesystem>
#include <span>

#include "commands/input.h"
#include "common/cameras.h"
#include "common/failure.h"
#include "host/virtual_renderer.h"
#include "reference/reference_renderer.h"

namespace app {
namespace {

constexpr std::uint32_t kReferenceSide = 2048;
constexpr std::uint32_t kSide = 512;
constexpr std::uint32_t kCopiesInARow = 8;
/// Each is 2^(1/3) times smaller than the one before.
constexpr int kHeights = 13;
constexpr double kLargestHeight = 256.0;

struct Direction {
  const char* name;
  glm::dvec3 toward;
};
constexpr std::array<Direction, 3> kDirections{{{"front", {0, 0, 1}}, {"side", {0.8, 0, -0.6}}, {"above", {0, 1, 0}}}};

struct Seen {
  double area = 0.0;      ///< Square metres, of one copy.
  glm::dvec3 color{0.0};  ///< The mean of what is covered, as light.
  double triangles = 0.0;
  bool is_impostor = false;
};

Seen measure(const Picture& picture, double metres_a_pixel, double copies) {
  Seen seen;
  for (std::size_t i = 0; i < picture.depth.size(); ++i) {
    if (picture.depth[i] == 0.0F) continue;
    ++seen.area;
    seen.color += glm::convertSRGBToLinear(glm::vec3(picture.color[i]) / 255.0F);
  }
  seen.color /= seen.area;
  seen.area *= metres_a_pixel * metres_a_pixel / copies;
  return seen;
}

/// The largest differences so far, in percent.
struct Differences {
  void add(const Seen& seen, const Seen& truth) {
    const double change = 100.0 * ((seen.area / truth.area) - 1.0);
    if (std::abs(change) > std::abs(area)) area = change;
    color = std::max(color, 100.0 * glm::distance(seen.color, truth.color) / glm::length(truth.color));
  }

  double area = 0.0;
  double color = 0.0;
};

class Plant {
 public:
  Plant(const Target& target, const Target& large_target, const std::string& input)
      : source_(openSource(input, {})),
        asset_(openAsset(input, {})),
        contents_(myrGetSourceContents(source_.get())),
        target_(&target),
        large_target_(&large_target),
        renderer_(target, {}),
        reference_(large_target, source_.get(), MYR_MODE_SHADED) {
    const MyrAssetId id = renderer_.addScene(asset_.get());
    for (std::uint32_t i = 1; i < kCopiesInARow * kCopiesInARow; ++i) renderer_.addScene(id, contents_);
    reference_.setLook({});
  }

  [[nodiscard]] Seen drawTruth(const glm::dvec3& toward) {
    reference_.draw(cameraFor(toward, diagonal()), Outputs::kColorAndDepth);
    return measure(large_target_->read(), diagonal() / kReferenceSide, 1.0);
  }

  /// Returns nothing if it would not fit the picture.
  [[nodiscard]] std::optional<Seen> draw(const glm::dvec3& toward, double pixels_tall) {
    const double pixel = (contents_.bounds_max.y - contents_.bounds_min.y) / pixels_tall;
    const std::uint32_t row = std::min(static_cast<std::uint32_t>(kSide / ((diagonal() / pixel) + 2.0)), kCopiesInARow);
    if (row == 0) return std::nullopt;
    const MyrCamera camera = cameraFor(toward, kSide * pixel);
    arrange(camera, row, pixel);
    renderer_.settle(camera);
    const FrameStats stats = renderer_.draw(camera, Outputs::kColorAndDepth);
    Seen seen = measure(target_->read(), pixel, row * row);
    seen.triangles = static_cast<double>(stats.view.drawn_triangles) / (row * row);
    seen.is_impostor = stats.view.drawn_impostors > 0;
    return seen;
  }

 private:
  [[nodiscard]] double diagonal() const { return glm::distance(contents_.bounds_min, contents_.bounds_max); }

  [[nodiscard]] MyrCamera cameraFor(const glm::dvec3& toward, double height) const {
    const glm::dvec3 middle = (contents_.bounds_min + contents_.bounds_max) / 2.0;
    MyrCamera camera = lookAt(middle + (toward * diagonal()), middle, 1.0, diagonal() / 4.0);
    camera.orthographic_height = height;
    camera.far_plane = 2.0 * diagonal();
    return camera;
  }

  /// Copies that are not needed go behind the camera.
  void arrange(const MyrCamera& camera, std::uint32_t row, double pixel) {
    const glm::dvec3 forward(camera.forward[0], camera.forward[1], camera.forward[2]);
    const glm::dvec3 up(camera.up[0], camera.up[1], camera.up[2]);
    std::vector<MyrTransform> transforms;
    for (std::uint32_t i = 0; i < kCopiesInARow * kCopiesInARow; ++i) {
      const glm::dvec2 cell = ((glm::dvec2(glm::uvec2(i % row, i / row)) + 0.5) / static_cast<double>(row)) - 0.5;
      const glm::dvec2 place =
          glm::round(cell * double{kSide}) + glm::fract(static_cast<double>(i) * glm::dvec2(0.754878, 0.56984)) - 0.5;
      const glm::dvec3 shift =
          i < row * row ? glm::dmat2x3(glm::cross(forward, up), up) * place * pixel : -4.0 * diagonal() * forward;
      for (const MyrNode& node : contents_.instances) {
        transforms.push_back(toTransform(glm::translate(glm::dmat4(1.0), shift) * toMatrix(node.world_from_node)));
      }
    }
    renderer_.move(transforms);
  }

  myriad::Source source_;
  myriad::Asset asset_;
  Contents contents_;
  const Target* target_;
  const Target* large_target_;
  VirtualRenderer renderer_;
  ReferenceRenderer reference_;
};

void report(Plant& plant, const std::string& name, const Direction& direction) {
  const Seen truth = plant.drawTruth(direction.toward);
  Differences from_truth;
  Differences at_switch;
  std::optional<Seen> last;
  std::string triangles;
  for (int i = 0; i < kHeights; ++i) {
    const std::optional<Seen> seen = plant.draw(direction.toward, kLargestHeight * std::exp2(-i / 3.0));
    if (i % 3 == 0) triangles += seen ? formatted(" {:.0f} |", seen->triangles) : " |";
    if (!seen) continue;
    from_truth.add(*seen, truth);
    if (last && seen->is_impostor && !last->is_impostor) at_switch.add(*seen, *last);
    last = seen;
  }
  const std::string change =
      last && last->is_impostor ? formatted("{:+.1f} | {:.1f}", at_switch.area, at_switch.color) : " | ";
  std::puts(formatted("| {} | {} | {:+.1f} | {:.1f} | {} |{}", name, direction.name, from_truth.area, from_truth.color,
                      change, triangles)
                .c_str());
}

void run(std::span<char*> inputs) {
  if (inputs.empty()) throw Failure("usage: myriad_bench_foliage MODEL...");
  const Device device;
  const Target target(device, glm::uvec2(kSide));
  const Target large_target(device, glm::uvec2(kReferenceSide));
  std::puts(
      "| Plant | From | Worst coverage, % | Worst colour, % | At the switch: coverage | Colour | Triangles at 256 px | "
      "128 | 64 | 32 | 16 |");
  for (const char* input : inputs) {
    Plant plant(target, large_target, input);
    for (const Direction& direction : kDirections)
      report(plant, std::filesystem::path(input).stem().string(), direction);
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
