#include "import/image_library.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "import/image_files.h"
#include "import/limits.h"

namespace myr::import {
namespace {

/// Past this many, an image is kept as its file or its recipe, and made again when it is needed.
constexpr std::uint64_t kKeptTexels = std::uint64_t{1} << 27U;

/// A copy that takes no more memory, and outlasts the image's removal from its source.
SourceImage share(SourceImage& from) {
  if (!from.make) {
    from.make = [texels = std::make_shared<const std::vector<glm::u8vec4>>(std::exchange(from.image.texels, {}))] {
      return *texels;
    };
  }
  return from;
}

}  // namespace

ImageLibrary::ImageLibrary(ImportJob& job) : job_(&job) {
  for (const SourceImage& earlier : job.source().images) texels_ += texelCount(earlier.image.size);
}

std::uint32_t ImageLibrary::use(const std::string& place, const std::string& name, ImageKind kind,
                                const std::function<Bytes()>& read) {
  return addOnce(place, kind, [&] {
    const auto file = std::make_shared<const Bytes>(read());
    SourceImage made{.name = name, .image = decodeImage(*file, [&](glm::uvec2 size) { makeRoom(size); })};
    if (texels_ <= kKeptTexels) return made;
    made.image.texels = std::vector<glm::u8vec4>();
    made.make = [file] { return decodeImage(*file, [](glm::uvec2 /*size*/) {}).texels; };
    return made;
  });
}

std::uint32_t ImageLibrary::combine(const std::string& purpose, std::uint32_t image, std::uint32_t other,
                                    const Recipe& recipe) {
  const std::vector<SourceImage>& images = job_->source().images;
  const SourceImage white{.name = images[other].name, .image = {.size{1}}};
  const SourceImage& first = image == kNone ? white : images[image];
  return addOnce(formatted("{} from images {} and {}", purpose, image, other), first.image.kind, [&] {
    const glm::uvec2 size = glm::max(first.image.size, images[other].image.size);
    return drawFrom({image, other}, first.name, size, [size, recipe](std::span<const Loader> from) {
      std::vector<glm::u8vec4> texels =
          from[0] ? resample(*from[0](), size).texels : std::vector(texelCount(size), glm::u8vec4(255));
      std::ranges::transform(texels, resample(*from[1](), size).texels, texels.begin(), recipe);
      return texels;
    });
  });
}

std::uint32_t ImageLibrary::derive(const std::string& purpose, std::uint32_t image,
                                   const std::function<void(Image&)>& change) {
  const SourceImage& first = job_->source().images[image];
  return addOnce(formatted("{} from image {}", purpose, image), first.image.kind, [&] {
    return drawFrom({image}, first.name, first.image.size, [change](std::span<const Loader> from) {
      Image result = *from[0]();
      change(result);
      return std::move(result.texels);
    });
  });
}

std::uint32_t ImageLibrary::redraw(const std::string& purpose, std::uint32_t image, glm::uvec2 size,
                                   const std::function<Image(const Image&)>& draw) {
  const SourceImage& first = job_->source().images[image];
  return addOnce(formatted("{} by {} texels at {} from image {}", size.x, size.y, purpose, image), first.image.kind,
                 [&] {
                   return drawFrom({image}, first.name, size,
                                   [draw](std::span<const Loader> from) { return draw(*from[0]()).texels; });
                 });
}

std::uint32_t ImageLibrary::mosaic(std::span<const std::uint32_t> tiles, glm::uvec2 grid, glm::u8vec4 blank) {
  const std::vector<SourceImage>& images = job_->source().images;
  const SourceImage& first = images[std::ranges::min(tiles)];
  std::string place = formatted("rows of {} from images", grid.x);
  glm::uvec2 cell(1);
  for (const std::uint32_t tile : tiles) {
    place += tile == kNone ? " none" : formatted(" {}", tile);
    if (tile != kNone) cell = glm::max(cell, images[tile].image.size);
  }
  cell = glm::min(cell, kMaxImageSide / grid);
  const auto draw = [cell, grid, blank](std::span<const Loader> from) {
    std::vector whole(texelCount(cell * grid), blank);
    for (std::size_t i = 0; i < from.size(); ++i) {
      if (!from[i]) continue;
      const Image tile = resample(*from[i](), cell);
      for (std::size_t y = 0; y < cell.y; ++y) {
        const std::size_t row = (i / grid.x * cell.y) + y;
        std::copy_n(&tile.texels[y * cell.x], cell.x, &whole[((row * grid.x) + (i % grid.x)) * cell.x]);
      }
    }
    return whole;
  };
  return addOnce(place, first.image.kind,
                 [&] { return drawFrom({tiles.begin(), tiles.end()}, first.name, cell * grid, draw); });
}

SourceImage ImageLibrary::drawFrom(const std::vector<std::uint32_t>& images, const std::string& name, glm::uvec2 size,
                                   const Drawing& draw) {
  makeRoom(size);
  const bool is_kept = texels_ <= kKeptTexels;
  std::vector<Loader> loaders(images.size());
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i] == kNone) continue;
    SourceImage& from = job_->source().images[images[i]];
    loaders[i] = is_kept ? Loader([&from] { return from.load(); }) : Loader([own = share(from)] { return own.load(); });
  }
  if (is_kept) return {.name = name, .image = {.size = size, .texels = draw(loaders)}};
  return {.name = name, .image = {.size = size}, .make = [draw, loaders] { return draw(loaders); }};
}

void ImageLibrary::makeRoom(glm::uvec2 size) {
  if (const std::uint64_t limit = mostTexels(job_->fileBytes()); texels_ + texelCount(size) > limit) {
    is_past_limit_ = true;
    fail(ErrorCode::kUnsupported, "its {} by {} texels would pass {} in all, the limit for a model of {} bytes", size.x,
         size.y, limit, job_->fileBytes());
  }
  texels_ += texelCount(size);
}

std::uint32_t ImageLibrary::addOnce(const std::string& place, ImageKind kind,
                                    const std::function<SourceImage()>& make) {
  const auto [entry, is_new] = indices_.try_emplace({place, kind}, kNone);
  if (!is_new) return entry->second;
  try {
    std::vector<SourceImage>& images = job_->source().images;
    images.push_back(make());
    images.back().image.kind = kind;
    entry->second = static_cast<std::uint32_t>(images.size() - 1);
  } catch (const Error& error) {
    if (is_past_limit_) fail(error.code(), "{}: {}", place, error.what());
    job_->warn(formatted("skipped {}: {}", place, error.what()));
  }
  return entry->second;
}

}  // namespace myr::import
