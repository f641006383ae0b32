// Judges what an example drew, and exits with 1 if it is wrong.
//
//   myriad_check_picture PICTURE.ppm deferred|forward   against rays traced through the example's stage
//   myriad_check_picture PICTURE.ppm OTHER.png          against another picture
#include <png.h>

#include <cstdint>
#include <fstream>
#include <glm/gtc/color_space.hpp>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "package/traced_stage.h"

namespace {

constexpr glm::ivec2 kSize{480, 320};
constexpr std::size_t kPixels = std::size_t{kSize.x} * kSize.y;
/// Out of 255.
constexpr double kTolerance = 8.0;

struct Picture {
  [[nodiscard]] glm::dvec3 at(const glm::ivec2& pixel) const { return colors[indexOf(pixel)]; }
  static std::size_t indexOf(const glm::ivec2& pixel) {
    const glm::uvec2 inside = glm::clamp(pixel, glm::ivec2(0), kSize - 1);
    return (std::size_t{inside.y} * kSize.x) + inside.x;
  }

  std::vector<glm::u8vec3> colors = std::vector<glm::u8vec3>(kPixels);
};

template <typename Visit>
void forEachPixel(const Visit& visit) {
  for (int y = 0; y < kSize.y; ++y) {
    for (int x = 0; x < kSize.x; ++x) visit(glm::ivec2(x, y));
  }
}

Picture readPpm(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string magic;
  glm::ivec3 header{};
  file >> magic >> header.x >> header.y >> header.z;
  Picture picture;
  file.ignore().read(reinterpret_cast<char*>(picture.colors.data()), 3 * kPixels);
  if (!file || magic != "P6" || header != glm::ivec3(kSize, 255))
    throw std::runtime_error(path + ": not a whole picture");
  return picture;
}

Picture readPng(const std::string& path) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const bool fits =
      png_image_begin_read_from_file(&image, path.c_str()) != 0 && glm::ivec2(image.width, image.height) == kSize;
  image.format = PNG_FORMAT_RGB;
  Picture picture;
  if (!fits || png_image_finish_read(&image, nullptr, picture.colors.data(), 0, nullptr) == 0) {
    throw std::runtime_error(path + ": not a whole picture");
  }
  return picture;
}

Picture trace(glm::dvec3 (*light)(const glm::dvec2&), std::initializer_list<glm::dvec2> samples) {
  Picture picture;
  forEachPixel([&](const glm::ivec2& pixel) {
    glm::dvec3 sum(0.0);
    for (const glm::dvec2& sample : samples) sum += glm::min(light(glm::dvec2(pixel) + sample), 1.0);
    picture.colors[Picture::indexOf(pixel)] =
        glm::round(255.0 * glm::convertLinearToSRGB(sum / static_cast<double>(samples.size())));
  });
  return picture;
}

double difference(const glm::dvec3& a, const glm::dvec3& b) { return glm::dot(glm::abs(a - b), glm::dvec3(1.0 / 3.0)); }

/// A surface may be a pixel from its place, so a colour is right if it lies among those of the truth around it.
bool isStray(const Picture& picture, const Picture& truth, const glm::ivec2& pixel) {
  glm::dvec3 low(255.0);
  glm::dvec3 high(0.0);
  for (int i = 0; i < 9; ++i) {
    const glm::dvec3 neighbour = truth.at(pixel + glm::ivec2((i % 3) - 1, (i / 3) - 1));
    low = glm::min(low, neighbour);
    high = glm::max(high, neighbour);
  }
  return glm::clamp(picture.at(pixel), low - kTolerance, high + kTolerance) != picture.at(pixel);
}

bool isBelow(const char* what, double value, double limit) {
  std::cout << what << ": " << value << (value < limit ? ", below " : ", WHICH IS NOT below ") << limit << '\n';
  return value < limit;
}

bool matches(const Picture& picture, const Picture& truth) {
  double strays = 0.0;
  double sum = 0.0;
  forEachPixel([&](const glm::ivec2& pixel) {
    strays += isStray(picture, truth, pixel) ? 1.0 : 0.0;
    sum += difference(picture.at(pixel), truth.at(pixel));
  });
  const bool few_strays = isBelow("wrong pixels", strays, 0.001 * kPixels);
  return isBelow("mean difference out of 255", sum / kPixels, 1.0) && few_strays;
}

/// Where four samples give another colour than one does, the picture must be much nearer to that of four.
bool isMultisampled(const Picture& picture, const Picture& four, const Picture& one) {
  double from_four = 0.0;
  double from_one = 0.0;
  forEachPixel([&](const glm::ivec2& pixel) {
    if (difference(four.at(pixel), one.at(pixel)) < kTolerance) return;
    from_four += difference(picture.at(pixel), four.at(pixel));
    from_one += difference(picture.at(pixel), one.at(pixel));
  });
  return isBelow("at edges, distance from four samples over that from one", from_four / from_one, 0.5);
}

bool judge(const Picture& picture, const std::string& truth) {
  if (truth == "deferred") return matches(picture, trace(test::traceDeferred, {{0.5, 0.5}}));
  if (truth != "forward") return matches(picture, readPng(truth));
  // Vulkan's standard sample locations.
  const Picture four = trace(test::traceForward, {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}});
  return matches(picture, four) && isMultisampled(picture, four, trace(test::traceForward, {{0.5, 0.5}}));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: myriad_check_picture PICTURE.ppm deferred|forward|OTHER.png");
  return judge(readPpm(argv[1]), argv[2]) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
