#pragma once

#include <optional>

#include "headless/frames.h"
#include "headless/target.h"

namespace myr::headless {

/// Does myrRender. It keeps its views and its target for the next call that has the same shape.
class PictureMaker {
 public:
  /// `frames` must outlive this.
  explicit PictureMaker(FrameRunner& frames) : frames_(&frames) {}

  MyrRunStats render(const MyrRenderDesc& desc);

 private:
  struct Shape {
    bool operator==(const Shape&) const = default;

    std::uint32_t width;
    std::uint32_t height;
    std::uint32_t samples;
    std::uint32_t shadow_size;
    std::uint32_t aovs;
  };

  /// A view of the renderer's that destroys itself.
  class View {
   public:
    View(MyrRenderer* renderer, const MyrViewDesc& desc);
    View(View&&) = delete;
    ~View();

    [[nodiscard]] MyrViewId id() const { return id_; }

   private:
    MyrRenderer* renderer_;
    MyrViewId id_;
  };

  /// What draws the pictures of one shape.
  struct Canvas {
    Canvas(FrameRunner& frames, const Shape& wanted);
    Canvas(Canvas&&) = delete;

    /// One for each of its views. Without `to_target`, they only ask for their detail.
    [[nodiscard]] std::vector<MyrDrawDesc> planDraws(MyrDrawDesc options, bool to_target) const;

    Shape shape;
    Target target;
    MyrGBuffer gbuffer;
    std::optional<View> picture;   ///< None if no colour is wanted.
    std::optional<View> surfaces;  ///< For depth, normals and ids.
  };

  FrameRunner* frames_;
  std::optional<Canvas> canvas_;
};

}  // namespace myr::headless
