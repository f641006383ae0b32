#include "headless/canvas.h"

#include <algorithm>

#include "api/calls.h"

namespace myr::headless {
namespace {

constexpr std::uint32_t kColorAovs = MYR_AOV_COLOR | MYR_AOV_LINEAR_COLOR;
constexpr MyrGBuffer kNoImages{.struct_size = sizeof(MyrGBuffer)};

}  // namespace

// A sample takes some tens of bytes. The least is 512 views of 128 by 128, and the most is 4,096.
double mostSamplesInBatch(const Device& device) {
  constexpr double kLeast = 1U << 23U;
  constexpr double kMost = 1U << 26U;
  constexpr double kMemoryForASample = 1024.0;
  const PhysicalDevice& physical = device.physical();
  if (physical.kind != MYR_DEVICE_DISCRETE_GPU) return kLeast;
  return std::clamp(static_cast<double>(physical.memory_bytes) / kMemoryForASample, kLeast, kMost);
}

double Canvas::Shape::viewSamples() const {
  return (1.0 * width * height * samples) + (1.0 * MYR_CASCADE_COUNT * shadow_size * shadow_size);
}

void Canvas::Shape::fitBatch(std::size_t total, std::size_t limit, const Device& device) {
  // A size that is out of range gets one view, and is refused with its reason when that is made.
  const auto fit = [](double room, double each) {
    return static_cast<std::size_t>(std::clamp<double>(room / std::max(each, 1.0), 1, MYR_MAX_VIEWS));
  };
  const double side = device.physical().properties.limits.maxImageDimension2D;
  const std::size_t most =
      std::min({limit, fit(mostSamplesInBatch(device), viewSamples()), fit(side, width) * fit(side, height)});
  const auto divideUp = [](std::size_t whole, std::size_t part) { return (whole + part - 1) / part; };
  count = static_cast<std::uint32_t>(divideUp(total, divideUp(total, most)));
  rows = static_cast<std::uint32_t>(divideUp(count, divideUp(count, fit(side, height))));
}

Canvas::View::View(MyrRenderer* renderer, const MyrViewDesc& desc)
    : renderer_(renderer), id_(api::get<MyrViewId>(myrCreateView, renderer, &desc)) {}

Canvas::View::~View() { myrDestroyView(renderer_, id_, nullptr); }

Canvas::Canvas(FrameRunner& frames, const Shape& shape)
    : shape_(shape),
      target_(
          frames.device(),
          {.aovs = shape.aovs, .width = shape.width, .height = shape.height, .count = shape.count, .rows = shape.rows}),
      gbuffer_{.struct_size = sizeof gbuffer_,
               .normal = target_.view(MYR_AOV_NORMALS),
               .ids = target_.view(MYR_AOV_IDS),
               .motion = target_.view(MYR_AOV_MOTION)} {
  const MyrViewDesc plain{.struct_size = sizeof plain,
                          .width = shape.width,
                          .height = shape.height,
                          .count = shape.count,
                          .rows = shape.rows};
  if ((shape.aovs & kColorAovs) != 0) {
    MyrViewDesc view = plain;
    view.samples = shape.samples;
    view.shadow_size = shape.shadow_size;
    view.ambient_occlusion = shape.ambient_occlusion;
    view.soft_shadows = shape.soft_shadows;
    picture_.emplace(frames.renderer(), view);
  }
  const bool picture_has_surfaces = picture_ && shape.samples == 1 && shape.is_shaded;
  if ((shape.aovs & ~kColorAovs) != 0 && !picture_has_surfaces) {
    MyrViewDesc view = plain;
    view.output = MYR_OUTPUT_GBUFFER;
    surfaces_.emplace(frames.renderer(), view);
  }
}

std::vector<MyrDrawDesc> Canvas::planDraws(const MyrDrawDesc& options) const {
  std::vector<MyrDrawDesc> draws;
  if (picture_) draws.emplace_back(options).view = picture_->id();
  if (surfaces_) {
    MyrDrawDesc& draw = draws.emplace_back(options);
    draw.view = surfaces_->id();
    draw.mode = MYR_MODE_SHADED;
    draw.gbuffer = &kNoImages;
  }
  draws.front().color = target_.view(MYR_AOV_COLOR);
  draws.front().linear_color = target_.view(MYR_AOV_LINEAR_COLOR);
  draws.back().depth = target_.view(MYR_AOV_DEPTH);
  if ((shape_.aovs & (MYR_AOV_NORMALS | MYR_AOV_IDS | MYR_AOV_MOTION)) != 0) draws.back().gbuffer = &gbuffer_;
  return draws;
}

}  // namespace myr::headless
