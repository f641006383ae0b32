#include "common/image_files.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <png.h>

#include "common/failure.h"
#include "common/output_files.h"

namespace app {
namespace {

std::size_t countChannels(glm::uvec2 size, std::size_t numbers) { return numbers / size.x / size.y; }

std::string writePng(glm::uvec2 size, png_uint_32 format, const void* pixels) {
  png_image image{.version = PNG_IMAGE_VERSION, .width = size.x, .height = size.y, .format = format};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels, 0, nullptr) == 0) {
    throw Failure("cannot encode a PNG: {}", static_cast<const char*>(image.message));
  }
  bytes.resize(length);
  return bytes;
}

/// `names` has a letter for each channel.
template <typename Number>
std::string writeExr(glm::uvec2 size, Imf::PixelType type, std::string_view names, std::span<const Number> channels) {
  Imf::Header header(static_cast<int>(size.x), static_cast<int>(size.y));
  Imf::FrameBuffer frame;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name(1, names[i]);
    header.channels().insert(name, Imf::Channel(type));
    frame.insert(name, Imf::Slice::Make(type, &channels[i], header.dataWindow(), names.size() * sizeof(Number)));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(frame);
    file.writePixels(static_cast<int>(size.y));
  }
  return stream.str();
}

}  // namespace

std::string encodePng(glm::uvec2 size, std::span<const std::uint8_t> channels) {
  const std::size_t count = countChannels(size, channels.size());
  return writePng(size, (count >= 3 ? PNG_FORMAT_FLAG_COLOR : 0U) | (count % 2 == 0 ? PNG_FORMAT_FLAG_ALPHA : 0U),
                  channels.data());
}

std::string encodePng(glm::uvec2 size, std::span<const std::uint16_t> grey) {
  return writePng(size, PNG_FORMAT_LINEAR_Y, grey.data());
}

std::string encodePfm(glm::uvec2 size, std::span<const float> channels) {
  const std::size_t count = countChannels(size, channels.size());
  // The negative scale means little-endian, and rows run from the bottom.
  std::string bytes = formatted("{}\n{} {}\n-1.0\n", count == 1 ? "Pf" : "PF", size.x, size.y);
  for (std::size_t row = size.y; row-- > 0;) appendBytes(bytes, channels.subspan(row * size.x * count, size.x * count));
  return bytes;
}

std::string encodeExr(glm::uvec2 size, std::span<const float> channels) {
  const std::size_t count = countChannels(size, channels.size());
  return writeExr(size, Imf::FLOAT, count == 1 ? "Z" : std::string_view("RGBA").substr(0, count), channels);
}

std::string encodeExr(glm::uvec2 size, std::span<const std::uint32_t> numbers) {
  return writeExr(size, Imf::UINT, "Y", numbers);
}

}  // namespace app
