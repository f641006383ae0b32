#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "import/job.h"

namespace myr::import {

/// Adds images to a job's source, each once. Those that no material ends up with are removed later.
///
/// Once the images are many, one is made only when it is needed, on any thread. So a function that makes one from
/// others must own all that it uses.
class ImageLibrary {
 public:
  /// `job` must outlive this.
  explicit ImageLibrary(ImportJob& job);

  /// The index of the image that `read` gives the file of. If that fails, it gets a warning, and the result is kNone;
  /// but past the limit on all texels, the model fails.
  /// `place` tells one image from another, and names it in the warning.
  std::uint32_t use(const std::string& place, const std::string& name, ImageKind kind,
                    const std::function<Bytes()>& read);

  using Recipe = std::function<glm::u8vec4(glm::u8vec4 texel, glm::u8vec4 other)>;

  /// An image made from the texels of two that are laid over each other. It has the kind of the first, which is plain
  /// white colour if it is kNone. `purpose` tells one recipe from another.
  std::uint32_t combine(const std::string& purpose, std::uint32_t image, std::uint32_t other, const Recipe& recipe);

  /// An image of the same size and kind, which `change` makes of a copy.
  std::uint32_t derive(const std::string& purpose, std::uint32_t image, const std::function<void(Image&)>& change);

  /// An image of the same kind and of `size`, which `draw` makes from it.
  std::uint32_t redraw(const std::string& purpose, std::uint32_t image, glm::uvec2 size,
                       const std::function<Image(const Image&)>& draw);

  /// Images of one kind side by side, in rows from the top. Those that are kNone are filled with `blank`; one is not.
  std::uint32_t mosaic(std::span<const std::uint32_t> tiles, glm::uvec2 grid, glm::u8vec4 blank);

 private:
  using Loader = std::function<std::shared_ptr<const Image>()>;
  /// Its loaders are empty in place of images that are kNone.
  using Drawing = std::function<std::vector<glm::u8vec4>(std::span<const Loader>)>;

  SourceImage drawFrom(const std::vector<std::uint32_t>& images, const std::string& name, glm::uvec2 size,
                       const Drawing& draw);
  /// An image that then proves corrupt counts too: it has cost the time.
  void makeRoom(glm::uvec2 size);
  std::uint32_t addOnce(const std::string& place, ImageKind kind, const std::function<SourceImage()>& make);

  ImportJob* job_;
  std::map<std::pair<std::string, ImageKind>, std::uint32_t> indices_;
  std::uint64_t texels_ = 0;
  bool is_past_limit_ = false;
};

}  // namespace myr::import
