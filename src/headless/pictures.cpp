#include "headless/pictures.h"

#include <algorithm>

#include "api/boundary.h"
#include "api/calls.h"

namespace myr::headless {
namespace {

constexpr std::size_t kMostCanvases = 4;

/// An array to fill, and where it lies.
using Output = std::pair<ArrayKind, void*>;

std::vector<Output> outputsOf(const MyrRenderDesc& desc) {
  const std::array<void*, layout::kPackIds> arrays{desc.color,     desc.linear_color, desc.depth,     desc.normals,
                                                   desc.positions, desc.motion,       desc.user_data, desc.materials};
  std::vector<Output> outputs;
  for (const ArrayKind& kind : kArrayKinds) {
    if (kind.number < arrays.size() && arrays.at(kind.number) != nullptr)
      outputs.emplace_back(kind, arrays.at(kind.number));
  }
  checkArgument(!outputs.empty(), "desc has no array to fill");
  return outputs;
}

std::vector<MyrCamera> readCameras(const MyrCamera* given, std::uint32_t count, const char* name) {
  std::vector<MyrCamera> cameras = api::readStructs(given, count, name);
  for (MyrCamera& camera : cameras) camera.struct_size = sizeof camera;
  return cameras;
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

/// The state of one call.
class PictureMaker::Call {
 public:
  /// Both must outlive this.
  Call(PictureMaker& maker, const MyrRenderDesc& desc)
      : maker_(&maker),
        frames_(maker.frames_),
        desc_(&desc),
        outputs_(outputsOf(desc)),
        cameras_(readCameras(desc.cameras, api::orDefault(desc.view_count, 1), "cameras")),
        options_(readOptions(desc.options)),
        shape_{.width = desc.width,
               .height = desc.height,
               .samples = api::orDefault(desc.samples, 1),
               .shadow_size = desc.shadow_size,
               .ambient_occlusion = desc.ambient_occlusion,
               .soft_shadows = desc.soft_shadows,
               .is_shaded = options_.mode == MYR_MODE_SHADED} {
    for (const auto& [kind, array] : outputs_) shape_.aovs |= kind.aov;
    if (desc.materials != nullptr) shape_.aovs |= MYR_AOV_DEPTH;
    if (desc.motion != nullptr) {
      earlier_cameras_ = readCameras(api::orDefault(desc.earlier_cameras, desc.cameras),
                                     static_cast<std::uint32_t>(cameras_.size()), "earlier_cameras");
    }
    shape_.fitBatch(cameras_.size(), MYR_MAX_VIEWS, frames_->device());
  }

  MyrRunStats run() {
    bool regrows = false;  // once one view alone has come short, since the batch was not to blame
    while (left() > 0) {
      Canvas& canvas = maker_->canvasFor(shape_);
      options_.camera = &cameras_[done_];
      options_.view_count = static_cast<std::uint32_t>(std::min<std::size_t>(shape_.count, left()));
      const std::vector<MyrDrawDesc> draws = canvas.planDraws(options_);
      const bool is_complete = drawBatch(draws);
      frames_->checkLoads();
      const float coarseness = frames_->achievedError(draws) / errorAskedBy(cameras_[done_], options_);
      const bool is_short = !is_complete && !desc_->no_wait && (coarseness > 1.0F || frames_->lacksTiles());
      // The budgets may hold what is needed by fewer views. They get a new canvas, and the others go, since streaming
      // goes on serving views that are merely left out of a draw.
      if (is_short && (options_.view_count > 1 || maker_->canvases_.size() > 1)) {
        regrows = false;
        maker_->canvases_.clear();
        shape_.fitBatch(left(), (options_.view_count + 1) / 2, frames_->device());
        continue;
      }
      stats_.settled = stats_.settled && (is_complete || frames_->areSettled(draws));
      stats_.lacks_tiles = stats_.lacks_tiles || (is_short && frames_->lacksTiles());
      stats_.achieved_pixel_error =
          std::max(stats_.achieved_pixel_error, errorAskedBy(cameras_.front(), options_) * std::max(coarseness, 1.0F));
      deliver(canvas.target());
      done_ += options_.view_count;
      regrows = regrows || is_short;
      if (regrows && !is_short && left() > 0) {
        maker_->canvases_.clear();
        shape_.fitBatch(left(), std::min<std::uint32_t>(2 * shape_.count, MYR_MAX_VIEWS), frames_->device());
      }
    }
    return stats_;
  }

 private:
  [[nodiscard]] std::size_t left() const { return cameras_.size() - done_; }

  /// Returns true if the views lack nothing; if not, they may or may not.
  bool drawBatch(const std::vector<MyrDrawDesc>& draws) {
    const FramePlan plan{.draws = draws, .on_start = [this] {
                           const float fraction = static_cast<float>(done_) / static_cast<float>(cameras_.size());
                           if (desc_->progress != nullptr && !desc_->progress(desc_->progress_user, fraction))
                             fail(ErrorCode::kCancelled, "cancelled");
                         }};
    try {
      if (desc_->motion != nullptr) return drawWithMotion(plan);
      if (!desc_->no_wait) return frames_->complete(plan, stats_);
      frames_->runOne(plan, stats_);
      return false;
    } catch (const Error& error) {
      // The renderer numbers the cameras of this batch alone.
      if (done_ == 0 || error.code() != ErrorCode::kInvalidArgument) throw;
      fail(error.code(), "counting from camera {}: {}", done_, error.what());
    }
  }

  /// Motion is from one frame to the next, so the last two are of the earlier moment and of now.
  bool drawWithMotion(const FramePlan& plan) {
    const auto drawBoth = [&] {
      drawEarlier(plan);
      frames_->runOne(plan, stats_);
    };
    drawBoth();
    if (const bool is_complete = frames_->lackNothing(plan.draws); is_complete || desc_->no_wait) return is_complete;
    frames_->settle(plan, stats_);
    drawBoth();
    if (!frames_->isSettled() && frames_->areSettled(plan.draws)) return true;
    api::call(myrWaitForStreaming, frames_->renderer());
    return false;
  }

  void drawEarlier(const FramePlan& now) {
    std::vector<MyrDrawDesc> draws(now.draws.begin(), now.draws.end());
    for (MyrDrawDesc& draw : draws) draw.camera = &earlier_cameras_[done_];
    const auto rewind = [&](bool to_earlier) {
      return desc_->rewind == nullptr || desc_->rewind(desc_->rewind_user, to_earlier);
    };
    try {
      if (!rewind(true)) fail(ErrorCode::kCancelled, "cancelled");
      frames_->runOne({.draws = draws}, stats_);
    } catch (...) {
      rewind(false);
      throw;
    }
    if (!rewind(false)) fail(ErrorCode::kCancelled, "cancelled");
  }

  void deliver(Target& target) {
    const std::uint32_t count = options_.view_count;
    if (desc_->positions != nullptr) target.aim(std::span(cameras_).subspan(done_, count));
    if (!desc_->on_device) {
      for (const auto& [kind, array] : outputs_)
        target.read(kind, count, static_cast<std::byte*>(array) + (done_ * target.viewBytes(kind)));
      return;
    }
    frames_->device().run([&](VkCommandBuffer commands) {
      for (const auto& [kind, array] : outputs_)
        target.pack(commands, kind, count, reinterpret_cast<std::uintptr_t>(array) + (done_ * target.viewBytes(kind)));
    });
  }

  PictureMaker* maker_;
  FrameRunner* frames_;
  const MyrRenderDesc* desc_;
  std::vector<Output> outputs_;
  std::vector<MyrCamera> cameras_;
  std::vector<MyrCamera> earlier_cameras_;
  MyrDrawDesc options_;
  Canvas::Shape shape_;
  std::size_t done_ = 0;
  MyrRunStats stats_{.settled = true};
};

Canvas& PictureMaker::canvasFor(const Canvas::Shape& shape) {
  if (const auto found = std::ranges::find(canvases_, shape, &Canvas::shape); found != canvases_.end()) {
    canvases_.splice(canvases_.begin(), canvases_, found);
    return canvases_.front();
  }
  // Those that are kept beside it take no more than one full batch.
  double samples = 0.0;
  auto kept = canvases_.begin();
  for (std::size_t count = 1; kept != canvases_.end() && count < kMostCanvases; ++kept, ++count) {
    samples += kept->shape().viewSamples() * kept->shape().count;
    if (samples > mostSamplesInBatch(frames_->device())) break;
  }
  canvases_.erase(kept, canvases_.end());
  return canvases_.emplace_front(*frames_, shape);
}

MyrRunStats PictureMaker::render(const MyrRenderDesc& desc) { return Call(*this, desc).run(); }

}  // namespace myr::headless
