#include "render/textures/texture_arrays.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <bit>

#include "core/error.h"

namespace myr::render {
namespace {

constexpr std::uint32_t kLeastSide = 1U << layout::kLeastArrayShift;

std::uint32_t shiftOf(std::uint32_t side) { return static_cast<std::uint32_t>(std::countr_zero(side)); }

glm::vec4 toLinear(glm::u8vec4 texel, ImageKind kind) {
  const glm::vec4 encoded = glm::vec4(texel) / 255.0F;
  return kind == ImageKind::kColor ? glm::convertSRGBToLinear(encoded) : encoded;
}

void premultiply(Image& image) {
  for (glm::u8vec4& texel : image.texels) {
    if (texel.a == 255) continue;
    const glm::vec4 linear = toLinear(texel, image.kind);
    texel = {glm::round(glm::convertLinearToSRGB(glm::vec3(linear) * linear.a) * 255.0F), texel.a};
  }
}

/// Repeats some rows of one level across and down a level of the texture's layer.
void addRows(TextureWork::Write& write, std::uint32_t level, const format::ImagePiece& piece,
             std::span<const glm::u8vec4> texels) {
  const std::uint32_t word = write.texture->word;
  const std::uint32_t side = layout::arraySide(layout::textureArray(word)) >> level;
  const std::uint32_t height = std::max(layout::textureHeight(word) >> level, 1U);
  // Narrow rows are widened here, so that the GPU need not copy them one texel at a time.
  const std::uint32_t width = std::clamp(kLeastSide, piece.size.x, side);
  for (glm::uvec2 corner(0, piece.first_row); corner.y < side; corner.y += height) {
    for (corner.x = 0; corner.x < side; corner.x += width) {
      write.regions.push_back({.bufferOffset = std::span(write.texels).size_bytes(),
                               .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, layout::textureLayer(word), 1},
                               .imageOffset = {glm::ivec2(corner).x, glm::ivec2(corner).y, 0},
                               .imageExtent = {width, piece.size.y, 1}});
    }
  }
  const std::size_t start = write.texels.size();
  write.texels.resize(start + (std::size_t{width} * piece.size.y));
  for (std::size_t done = 0; start + done < write.texels.size(); done += piece.size.x) {
    std::ranges::copy(texels.subspan(done / width * piece.size.x, piece.size.x), &write.texels[start + done]);
  }
}

}  // namespace

TextureArrays::TextureArrays(const gpu::Device& device, std::pmr::memory_resource* staging, std::uint32_t max_side)
    : device_(&device),
      staging_(staging),
      device_side_(std::bit_floor(std::min(kMaxTextureSide, device.properties.limits.maxImageDimension2D))),
      max_side_(std::bit_floor(std::min(max_side, device_side_))),
      max_layers_(std::min(layout::kMaxTextureLayers, device.properties.limits.maxImageArrayLayers)) {}

std::vector<scene::SharedTexture> TextureArrays::allocate(std::span<const Request> requests) {
  const std::scoped_lock lock(mutex_);
  std::vector<scene::SharedTexture> textures;
  for (const Request& request : requests) textures.push_back(lend(request));
  for (std::uint32_t array = 0; array < layout::kTextureArrays; ++array) grow(array);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    work_.clears.push_back(
        {textures[i], std::bit_cast<VkClearColorValue>(toLinear(requests[i].mean, requests[i].kind))});
  }
  return textures;
}

// If the array of its own size is full, it takes a layer of a larger one.
scene::SharedTexture TextureArrays::lend(const Request& request) {
  const std::uint32_t longer = std::max(request.size.x, request.size.y);
  const std::uint32_t max_side = request.is_atlas ? device_side_ : max_side_;
  const std::uint32_t first_level = shiftOf(longer) - shiftOf(std::min(longer, max_side));
  const glm::uvec2 size = levelSize(request.size, first_level);
  std::uint32_t array =
      (2 * shiftOf(std::max({size.x, size.y, kLeastSide}) / kLeastSide)) + (request.kind == ImageKind::kColor ? 0 : 1);
  for (; array < layout::kTextureArrays && layout::arraySide(array) <= std::max(max_side, kLeastSide); array += 2) {
    std::vector<bool>& lent = lent_[array];
    const auto layer = static_cast<std::uint32_t>(std::ranges::find(lent, false) - lent.begin());
    if (layer == max_layers_) continue;
    lent.resize(std::max<std::size_t>(lent.size(), layer + 1));
    lent[layer] = true;
    const std::uint32_t word = layout::makeTexture(array, layer, {shiftOf(size.x), shiftOf(size.y)});
    return {new scene::Texture{word, request.kind, first_level}, [this](const scene::Texture* texture) {
              takeBack(texture->word);
              delete texture;
            }};
  }
  fail(ErrorCode::kOutOfMemory, "the device holds at most {} textures of each size", max_layers_);
}

void TextureArrays::takeBack(std::uint32_t word) {
  const std::scoped_lock lock(mutex_);
  std::vector<bool>& lent = lent_[layout::textureArray(word)];
  lent[layout::textureLayer(word)] = false;
  while (!lent.empty() && !lent.back()) lent.pop_back();
  if (lent.empty()) arrays_[layout::textureArray(word)].reset();
}

void TextureArrays::grow(std::uint32_t array) {
  const auto needed = static_cast<std::uint32_t>(lent_[array].size());
  const std::uint32_t layers = arrays_[array] ? arrays_[array]->shape().layers : 0;
  if (needed <= layers) return;
  const std::uint32_t side = layout::arraySide(array);
  const gpu::ImageShape shape{.size = {side, side},
                              .format = array % 2 == 0 ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                              .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                              .levels = shiftOf(side) + 1,
                              .layers = std::clamp(layers + (layers / 4), needed, max_layers_),
                              .type = VK_IMAGE_VIEW_TYPE_2D_ARRAY};
  arrays_[array] = std::make_shared<gpu::Image>(*device_, shape, "textures");
}

void TextureArrays::write(const scene::SharedTexture& texture, std::span<const format::ImagePiece> pieces,
                          std::span<const glm::u8vec4> texels) {
  const std::uint32_t side = layout::arraySide(layout::textureArray(texture->word));
  const std::uint32_t coarsest =
      shiftOf(std::max(layout::textureWidth(texture->word), layout::textureHeight(texture->word)));
  TextureWork::Write write{.texture = texture, .texels = std::pmr::vector<glm::u8vec4>(staging_)};
  write.texels.reserve(texels.size());
  for (const format::ImagePiece& piece : pieces) {
    const std::span own = std::exchange(texels, texels.subspan(texelCount(piece.size)));
    if (piece.level < texture->first_level) continue;
    const std::uint32_t level = piece.level - texture->first_level;
    // A layer that is larger than its image has more levels, which all hold the one last texel.
    for (std::uint32_t i = level; i <= (level == coarsest ? shiftOf(side) : level); ++i) addRows(write, i, piece, own);
    if (level == coarsest || write.stand_in) write.stand_in = level;
  }
  const std::scoped_lock lock(mutex_);
  work_.writes.push_back(std::move(write));
}

scene::SharedTexture TextureArrays::create(Image image) {
  if (image.kind == ImageKind::kColor) premultiply(image);
  const std::vector<Image> levels = makeMipChain(std::move(image));
  std::vector<format::ImagePiece> pieces;
  std::vector<glm::u8vec4> texels;
  for (auto level = static_cast<std::uint32_t>(levels.size()); level-- > 0;) {
    pieces.push_back({.level = level, .size = levels[level].size});
    texels.insert(texels.end(), levels[level].texels.begin(), levels[level].texels.end());
  }
  const Request request{.size = levels.front().size, .kind = levels.front().kind, .mean = texels.front()};
  scene::SharedTexture texture = allocate({&request, 1}).front();
  write(texture, pieces, texels);
  return texture;
}

TextureWork TextureArrays::takeWork() {
  const std::scoped_lock lock(mutex_);
  work_.arrays = arrays_;
  return std::exchange(work_, {});
}

bool TextureArrays::hasWork() {
  const std::scoped_lock lock(mutex_);
  return !work_.empty();
}

std::uint64_t TextureArrays::bytes() {
  const std::scoped_lock lock(mutex_);
  std::uint64_t sum = 0;
  for (const std::shared_ptr<gpu::Image>& array : arrays_) sum += array ? array->bytes() : 0;
  return sum;
}

}  // namespace myr::render
