#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "format/image_pages.h"
#include "gpu/image.h"
#include "layout/materials.h"
#include "scene/texture.h"

namespace myr::render {

/// Null where no texture needs one.
using ArrayImages = std::array<std::shared_ptr<gpu::Image>, layout::kTextureArrays>;

/// What one frame must do to the textures, in this order.
struct TextureWork {
  struct Clear {
    scene::SharedTexture texture;
    VkClearColorValue color{};
  };
  struct Write {
    scene::SharedTexture texture;
    std::pmr::vector<glm::u8vec4> texels;
    std::vector<VkBufferImageCopy> regions;
    /// If it is the texture's first: its finest level, which stands in for those that are yet to come.
    std::optional<std::uint32_t> stand_in;
  };

  [[nodiscard]] bool empty() const { return clears.empty() && writes.empty(); }

  ArrayImages arrays;  ///< To be used from now on. Those that have grown start as copies.
  std::vector<Clear> clears;
  std::vector<Write> writes;
};

/// Lends layers of the arrays to images, and gathers their texels for the next frame. Any thread may use it.
class TextureArrays {
 public:
  struct Request {
    glm::uvec2 size{0};  ///< Powers of two.
    ImageKind kind = ImageKind::kColor;
    glm::u8vec4 mean{0};    ///< What shows until its texels come.
    bool is_atlas = false;  ///< Of an impostor, which needs its finest level whatever the limit on sides.
  };

  /// `device` and `staging` must outlive this, and this must outlive its textures.
  TextureArrays(const gpu::Device& device, std::pmr::memory_resource* staging, std::uint32_t max_side);

  std::vector<scene::SharedTexture> allocate(std::span<const Request> requests);
  /// `texels` are those of the pieces, in turn. The first write must hold the coarsest level.
  void write(const scene::SharedTexture& texture, std::span<const format::ImagePiece> pieces,
             std::span<const glm::u8vec4> texels);
  /// Both steps for a whole image. Colour is multiplied by its alpha, so that filtering leaves no fringe.
  scene::SharedTexture create(Image image);

  TextureWork takeWork();
  bool hasWork();
  std::uint64_t bytes();

 private:
  scene::SharedTexture lend(const Request& request);
  void takeBack(std::uint32_t word);
  void grow(std::uint32_t array);

  const gpu::Device* device_;
  std::pmr::memory_resource* staging_;
  std::uint32_t device_side_;
  std::uint32_t max_side_;
  std::uint32_t max_layers_;

  std::recursive_mutex mutex_;  ///< A texture may end while it is held.
  std::array<std::vector<bool>, layout::kTextureArrays> lent_;
  ArrayImages arrays_;
  TextureWork work_;
};

}  // namespace myr::render
