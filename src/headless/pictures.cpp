#include "headless/pictures.h"

#include "api/boundary.h"

namespace myr::headless {
namespace {

struct Output {
  MyrAov aov;
  void* pixels;
};

std::vector<Output> outputsOf(const MyrRenderDesc& desc) {
  std::vector<Output> outputs{{MYR_AOV_COLOR, desc.color},
                              {MYR_AOV_LINEAR_COLOR, desc.linear_color},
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
  checkArgument(options.view.value == 0 && options.first_view == 0 && options.view_count == 0 &&
                    options.camera == nullptr && options.lod_camera == nullptr && options.color == VK_NULL_HANDLE &&
                    options.linear_color == VK_NULL_HANDLE && options.depth == VK_NULL_HANDLE &&
                    options.gbuffer == nullptr && !options.prefetch,
                "options may name no view, camera or image, and may not prefetch");
  const MyrRect& rect = options.rect;
  checkArgument((rect.x | rect.y | rect.width | rect.height | options.target_size[0] | options.target_size[1]) == 0,
                "options may have no rect or target_size: the pictures have the width and height of desc");
  return options;
}

/// On the scale of MyrViewStats.achieved_pixel_error, in which the least is a millionth.
float errorAskedBy(const MyrCamera& camera, const MyrDrawDesc& options) {
  return std::max(api::orDefault(camera.pixel_error, api::orDefault(options.pixel_error, 1.0F)), 1.0e-6F);
}

}  // namespace

Canvas& PictureMaker::canvasFor(const Canvas::Shape& shape) {
  return canvas_ && canvas_->shape() == shape ? *canvas_ : canvas_.emplace(*frames_, shape);
}

MyrRunStats PictureMaker::render(const MyrRenderDesc& desc) {
  const std::vector<Output> outputs = outputsOf(desc);
  std::vector<MyrCamera> cameras = api::readStructs(desc.cameras, api::orDefault(desc.view_count, 1), "cameras");
  for (MyrCamera& camera : cameras) camera.struct_size = sizeof camera;
  MyrDrawDesc options = readOptions(desc.options);

  Canvas::Shape shape{.width = desc.width,
                      .height = desc.height,
                      .samples = api::orDefault(desc.samples, 1),
                      .shadow_size = desc.shadow_size,
                      .is_shaded = options.mode == MYR_MODE_SHADED};
  for (const Output& output : outputs) shape.aovs |= output.aov;
  shape.fitBatch(cameras.size(), MYR_MAX_VIEWS, frames_->device());

  MyrRunStats stats{.settled = true};
  std::size_t done = 0;
  bool regrows = false;  // once one view alone has come short, since the batch was not to blame
  const auto carryOn = [&] {
    const float fraction = static_cast<float>(done) / static_cast<float>(cameras.size());
    if (desc.progress != nullptr && !desc.progress(desc.progress_user, fraction))
      fail(ErrorCode::kCancelled, "cancelled");
  };
  while (done < cameras.size()) {
    Canvas& canvas = canvasFor(shape);
    options.camera = &cameras[done];
    options.view_count = static_cast<std::uint32_t>(std::min<std::size_t>(shape.count, cameras.size() - done));
    const std::vector<MyrDrawDesc> draws = canvas.planDraws(options);
    try {
      frames_->settle({.draws = draws, .on_start = carryOn}, stats);
    } catch (const Error& error) {
      // The renderer numbers the cameras of this batch alone.
      if (done == 0 || error.code() != ErrorCode::kInvalidArgument) throw;
      fail(error.code(), "counting from camera {}: {}", done, error.what());
    }
    frames_->checkLoads();
    const float asked = errorAskedBy(cameras[done], options);
    const float achieved = frames_->achievedError(draws);
    const bool is_short = achieved > asked || frames_->lacksTiles();
    // The budgets may hold what is needed by fewer views. They get a new canvas, since streaming goes on serving the
    // views of a batch that are merely left out of a draw.
    if (is_short && options.view_count > 1) {
      regrows = false;
      shape.fitBatch(cameras.size() - done, (options.view_count + 1) / 2, frames_->device());
      continue;
    }
    stats.settled = stats.settled && frames_->isSettled();
    stats.achieved_pixel_error = std::max(stats.achieved_pixel_error, errorAskedBy(cameras.front(), options) *
                                                                          (achieved > asked ? achieved / asked : 1.0F));
    Target& target = canvas.target();
    for (const auto& [aov, pixels] : outputs) {
      target.read(aov, options.view_count, static_cast<std::byte*>(pixels) + (done * target.viewBytes(aov)));
    }
    done += options.view_count;
    regrows = regrows || is_short;
    if (regrows && !is_short && done < cameras.size()) {
      shape.fitBatch(cameras.size() - done, std::min<std::uint32_t>(2 * shape.count, MYR_MAX_VIEWS), frames_->device());
    }
  }
  return stats;
}

}  // namespace myr::headless
