#include "import/environment.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfVersion.h>

#include <sstream>

#include "import/file_stream.h"

namespace myr::import {
namespace {

constexpr glm::i64vec2 kLargestEnvironment{16384, 8192};

glm::uvec2 checkedSize(glm::i64vec2 size) {
  if (size != glm::clamp(size, glm::i64vec2(1), kLargestEnvironment))
    fail(ErrorCode::kUnsupported, "it is {}x{}; the limit is {}x{}", size.x, size.y, kLargestEnvironment.x,
         kLargestEnvironment.y);
  return size;
}

/// Ward, "Real Pixels" (1991): three mantissas that share an exponent, in rows that may be run-length coded.
class RadianceReader {
 public:
  explicit RadianceReader(FileStream& stream) : stream_(&stream) {}

  Environment read() {
    checkData(nextLine().starts_with("#?"), "it is neither a Radiance nor an OpenEXR image");
    for (std::string line = nextLine(); !line.empty(); line = nextLine()) {
      if (line.starts_with("FORMAT=") && line.find("rgbe") == std::string::npos)
        fail(ErrorCode::kBadData, "its colours are not RGB");
    }
    std::string down;
    std::string across;
    glm::i64vec2 size(0);
    std::istringstream(nextLine()) >> down >> size.y >> across >> size.x;
    checkData(down == "-Y" && across == "+X", "its rows do not run from the top left");

    Environment map{.size = checkedSize(size)};
    std::vector<glm::u8vec4> row(map.size.x);
    for (std::uint32_t y = 0; y < map.size.y; ++y) {
      readRow(row);
      for (const glm::u8vec4 texel : row)
        map.texels.push_back(texel.a == 0 ? glm::vec3(0.0F) : glm::vec3(texel) * std::ldexp(1.0F, texel.a - 136));
    }
    return map;
  }

 private:
  std::uint8_t nextByte() {
    checkData(!stream_->peek(1).empty(), "it is cut short");
    return static_cast<std::uint8_t>(stream_->take(1).front());
  }

  glm::u8vec4 nextTexel() { return {nextByte(), nextByte(), nextByte(), nextByte()}; }

  /// A long one comes in parts.
  std::string nextLine() {
    constexpr std::size_t kLongestLine = 256;
    std::string line;
    for (std::uint8_t byte = nextByte(); byte != '\n' && line.size() < kLongestLine; byte = nextByte()) {
      if (byte != '\r') line += static_cast<char>(byte);
    }
    return line;
  }

  void readRow(std::span<glm::u8vec4> row) {
    constexpr std::uint8_t kRun = 128;
    row.front() = nextTexel();
    if (row.size() < 8 || row.front().r != 2 || row.front().g != 2 || row.front().b >= kRun) {
      for (glm::u8vec4& texel : row.subspan(1)) texel = nextTexel();
      return;
    }
    checkData((256U * row.front().b) + row.front().a == row.size(), "a row has the wrong length");
    for (int channel = 0; channel < 4; ++channel) {
      for (std::span rest = row; !rest.empty();) {
        const std::uint8_t code = nextByte();
        const std::size_t count = code > kRun ? code - kRun : code;
        checkData(count > 0 && count <= rest.size(), "a row has the wrong length");
        const std::uint8_t repeated = code > kRun ? nextByte() : 0;
        for (glm::u8vec4& texel : rest.first(count)) texel[channel] = code > kRun ? repeated : nextByte();
        rest = rest.subspan(count);
      }
    }
  }

  FileStream* stream_;
};

Environment readExr(const std::string& path) try {
  // OpenEXR would print each fault too, on the host's standard error.
  Imf::ContextInitializer quiet;
  quiet.setErrorHandler([](exr_const_context_t, exr_result_t, const char*) {});
  Imf::InputFile file(path.c_str(), quiet);
  const Imath::Box2i window = file.header().dataWindow();
  Environment map{.size = checkedSize(glm::i64vec2(window.max.x, window.max.y) -
                                      glm::i64vec2(window.min.x, window.min.y) + std::int64_t{1})};
  checkData(file.isComplete(), "it is cut short");
  map.texels.resize(std::size_t{map.size.x} * map.size.y);
  Imf::FrameBuffer frame;
  for (int i = 0; i < 3; ++i) {
    const std::string name(1, "RGB"[i]);
    checkData(file.header().channels().findChannel(name) != nullptr, "it has no channel {}", name);
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &map.texels.front()[i], window, sizeof(glm::vec3)));
  }
  file.setFrameBuffer(frame);
  file.readPixels(window.min.y, window.max.y);
  return map;
} catch (const Iex::BaseExc& error) {
  fail(ErrorCode::kBadData, "it is not a valid EXR: {}", error.what());
}

}  // namespace

Environment importEnvironment(const std::string& path) {
  const InputFile file(path);
  FileStream stream(file);
  const std::string start(stream.peek(4));
  return start.size() == 4 && Imf::isImfMagic(start.c_str()) ? readExr(path) : RadianceReader(stream).read();
}

}  // namespace myr::import
