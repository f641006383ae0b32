#pragma once

#include <optional>

#include "headless/frames.h"
#include "headless/target.h"

namespace myr::headless {

/// With their shadows' texels.
double mostSamplesInBatch(const Device& device);

/// The views and the target that draw batches of one shape.
class Canvas {
 public:
  struct Shape {
    bool operator==(const Shape&) const = default;

    /// Of one view, with its shadows' texels.
    [[nodiscard]] double viewSamples() const;
    /// Sets `count` and `rows` for drawing `total` views in equal batches, of at most `limit`, that suit `device`.
    void fitBatch(std::size_t total, std::size_t limit, const Device& device);

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t samples = 1;
    std::uint32_t shadow_size = 0;
    bool ambient_occlusion = false;
    bool soft_shadows = false;
    std::uint32_t aovs = 0;
    bool is_shaded = true;  ///< False in the debug modes.
    std::uint32_t count = 1;
    std::uint32_t rows = 1;
  };

  /// `frames` must outlive this.
  Canvas(FrameRunner& frames, const Shape& shape);
  Canvas(Canvas&&) = delete;

  [[nodiscard]] const Shape& shape() const { return shape_; }
  Target& target() { return target_; }

  /// One for each of its views, from `options` and its cameras.
  [[nodiscard]] std::vector<MyrDrawDesc> planDraws(const MyrDrawDesc& options) const;

 private:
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

  Shape shape_;
  Target target_;
  MyrGBuffer gbuffer_;
  std::optional<View> picture_;  ///< None if no colour is wanted.
  std::optional<View>
      surfaces_;  ///< For depth, normals and ids, where the picture does not have them at pixels' centres.
};

}  // namespace myr::headless
