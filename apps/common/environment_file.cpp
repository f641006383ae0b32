#include "common/environment_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfTestFile.h>

#include <fstream>
#include <sstream>

#include "common/failure.h"

namespace app {
namespace {

constexpr glm::i64vec2 kLargestEnvironment{16384, 8192};

glm::uvec2 checkedSize(glm::i64vec2 size) {
  if (size != glm::clamp(size, glm::i64vec2(1), kLargestEnvironment))
    throw Failure("it is {}x{}; the limit is {}x{}", size.x, size.y, kLargestEnvironment.x, kLargestEnvironment.y);
  return size;
}

/// Ward, "Real Pixels" (1991): three mantissas that share an exponent, in rows that may be run-length coded.
class RadianceReader {
 public:
  explicit RadianceReader(std::istream& stream) : stream_(&stream) {}

  EnvironmentMap read() {
    if (!nextLine().starts_with("#?")) throw Failure("it is neither a Radiance nor an OpenEXR image");
    for (std::string line = nextLine(); !line.empty(); line = nextLine()) {
      if (line.starts_with("FORMAT=") && line.find("rgbe") == std::string::npos)
        throw Failure("its colours are not RGB");
    }
    std::string down;
    std::string across;
    glm::i64vec2 size(0);
    std::istringstream(nextLine()) >> down >> size.y >> across >> size.x;
    if (down != "-Y" || across != "+X") throw Failure("its rows do not run from the top left");

    EnvironmentMap map{.size = checkedSize(size)};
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
    const int byte = stream_->rdbuf()->sbumpc();
    if (byte == std::char_traits<char>::eof()) throw Failure("it is cut short");
    return static_cast<std::uint8_t>(byte);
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
    if ((256U * row.front().b) + row.front().a != row.size()) throw Failure("a row has the wrong length");
    for (int channel = 0; channel < 4; ++channel) {
      for (std::span rest = row; !rest.empty();) {
        const std::uint8_t code = nextByte();
        const std::size_t count = code > kRun ? code - kRun : code;
        if (count == 0 || count > rest.size()) throw Failure("a row has the wrong length");
        const std::uint8_t repeated = code > kRun ? nextByte() : 0;
        for (glm::u8vec4& texel : rest.first(count)) texel[channel] = code > kRun ? repeated : nextByte();
        rest = rest.subspan(count);
      }
    }
  }

  std::istream* stream_;
};

EnvironmentMap readExr(const std::string& path) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  EnvironmentMap map{.size = checkedSize(glm::i64vec2(window.max.x, window.max.y) -
                                         glm::i64vec2(window.min.x, window.min.y) + std::int64_t{1})};
  if (!file.isComplete()) throw Failure("it is cut short");
  map.texels.resize(std::size_t{map.size.x} * map.size.y);
  Imf::FrameBuffer frame;
  for (int i = 0; i < 3; ++i) {
    const std::string name(1, "RGB"[i]);
    if (file.header().channels().findChannel(name) == nullptr) throw Failure("it has no channel {}", name);
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &map.texels.front()[i], window, sizeof(glm::vec3)));
  }
  file.setFrameBuffer(frame);
  file.readPixels(window.min.y, window.max.y);
  return map;
}

}  // namespace

EnvironmentMap readEnvironment(const std::string& path) try {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw Failure("cannot read: {}", std::generic_category().message(errno));
  return Imf::isOpenExrFile(path.c_str()) ? readExr(path) : RadianceReader(stream).read();
} catch (const std::exception& error) {
  throw Failure("{}: {}", path, error.what());
}

}  // namespace app
