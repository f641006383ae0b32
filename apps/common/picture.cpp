#include "common/picture.h"

#include <png.h>

#include "common/failure.h"
#include "common/output_files.h"

namespace app {

std::string encodePng(const Picture& picture) {
  const std::vector<glm::u8vec3> opaque(picture.color.begin(), picture.color.end());
  png_image image{
      .version = PNG_IMAGE_VERSION, .width = picture.size.x, .height = picture.size.y, .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, opaque.data(), 0, nullptr) == 0) {
    throw Failure("cannot encode a PNG: {}", static_cast<const char*>(image.message));
  }
  bytes.resize(size);
  return bytes;
}

std::string encodePfm(const Picture& picture) {
  // The negative scale means little-endian, and rows run from the bottom.
  std::string bytes = formatted("Pf\n{} {}\n-1.0\n", picture.size.x, picture.size.y);
  for (std::size_t row = picture.size.y; row-- > 0;) {
    appendBytes(bytes, std::span(picture.depth).subspan(row * picture.size.x, picture.size.x));
  }
  return bytes;
}

}  // namespace app
