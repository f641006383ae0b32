#include "headless/pictures.h"

#include <array>

#include "api/boundary.h"
#include "api/calls.h"

namespace myr::headless {
namespace {

struct Output {
  MyrAov aov;
  void* pixels;
};

std::vector<Output> outputsOf(const MyrRenderDesc& desc) {
  std::vector<Output> outputs{{MYR_AOV_COLOR, desc.color},
                              {MYR_AOV_DEPTH, desc.depth},
                              {MYR_AOV_NORMALS, desc.normals},
                              {MYR_AOV_IDS, desc.ids}};
  std::erase_if(outputs, [](const Output& output) { return output.pixels == nullptr; });
  checkArgument(!outputs.empty(), "desc has no array to fill");
  return outputs;
}

MyrDrawDesc readOptions(const MyrDrawDesc* given) {
  MyrDrawDesc options = given == nullptr ? MyrDrawDesc{} : api::readStruct(given, "options");
  options.struct_size = sizeof options;
  checkArgument(options.view.value == 0 && options.camera == nullptr && options.lod_camera == nullptr &&
                    options.color == VK_NULL_HANDLE && options.depth == VK_NULL_HANDLE && options.gbuffer == nullptr &&
                    !options.prefetch,
                "options may name no view, camera or image, and may not prefetch");
  return options;
}

}  // namespace

PictureMaker::View::View(MyrRenderer* renderer, const MyrViewDesc& desc)
    : renderer_(renderer), id_(api::get<MyrViewId>(myrCreateView, renderer, &desc)) {}

PictureMaker::View::~View() { myrDestroyView(renderer_, id_, nullptr); }

PictureMaker::Canvas::Canvas(FrameRunner& frames, const Shape& wanted)
    : shape(wanted),
      target(frames.device(), {.aovs = shape.aovs, .width = shape.width, .height = shape.height}),
      gbuffer{.struct_size = sizeof gbuffer, .normal = target.view(MYR_AOV_NORMALS), .ids = target.view(MYR_AOV_IDS)} {
  MyrViewDesc view{.struct_size = sizeof view, .width = shape.width, .height = shape.height};
  if (shape.aovs != MYR_AOV_COLOR) {
    view.output = MYR_OUTPUT_GBUFFER;
    surfaces.emplace(frames.renderer(), view);
  }
  if ((shape.aovs & MYR_AOV_COLOR) != 0) {
    view.output = MYR_OUTPUT_PICTURE;
    view.samples = shape.samples;
    view.shadow_size = shape.shadow_size;
    picture.emplace(frames.renderer(), view);
  }
}

std::vector<MyrDrawDesc> PictureMaker::Canvas::planDraws(MyrDrawDesc options, bool to_target) const {
  std::vector<MyrDrawDesc> draws;
  if (picture) {
    MyrDrawDesc& draw = draws.emplace_back(options);
    draw.view = picture->id();
    if (to_target) draw.color = target.view(MYR_AOV_COLOR);
  }
  if (surfaces) {
    MyrDrawDesc& draw = draws.emplace_back(options);
    draw.view = surfaces->id();
    draw.mode = MYR_MODE_SHADED;
    draw.gbuffer = &gbuffer;
    if (to_target) draw.depth = target.view(MYR_AOV_DEPTH);
  }
  return draws;
}

MyrRunStats PictureMaker::render(const MyrRenderDesc& desc) {
  const std::vector<Output> outputs = outputsOf(desc);
  std::vector<MyrCamera> cameras = api::readStructs(desc.cameras, api::orDefault(desc.view_count, 1), "cameras");
  for (MyrCamera& camera : cameras) camera.struct_size = sizeof camera;
  MyrDrawDesc options = readOptions(desc.options);

  Shape shape{desc.width, desc.height, desc.samples, desc.shadow_size, 0};
  for (const Output& output : outputs) shape.aovs |= output.aov;
  Canvas& canvas = canvas_ && canvas_->shape == shape ? *canvas_ : canvas_.emplace(*frames_, shape);

  MyrRunStats stats{.settled = true};
  for (std::size_t done = 0; done < cameras.size(); ++done) {
    const auto carryOn = [&] {
      const float fraction = static_cast<float>(done) / static_cast<float>(cameras.size());
      if (desc.progress != nullptr && !desc.progress(desc.progress_user, fraction))
        fail(ErrorCode::kCancelled, "cancelled");
    };
    options.camera = &cameras[done];
    frames_->settle({.draws = canvas.planDraws(options, false), .on_start = carryOn}, stats);
    stats.settled = stats.settled && frames_->isSettled();
    frames_->checkLoads();

    const std::vector<MyrDrawDesc> draws = canvas.planDraws(options, true);
    frames_->runOne({.draws = draws, .on_start = carryOn}, stats);
    stats.achieved_pixel_error = std::max(stats.achieved_pixel_error, frames_->achievedError(draws));
    for (const auto& [aov, pixels] : outputs) {
      canvas.target.read(aov, static_cast<std::byte*>(pixels) + (done * canvas.target.bytesOf(aov)));
    }
  }
  return stats;
}

}  // namespace myr::headless
