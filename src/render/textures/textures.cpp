#include "render/textures/textures.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>
#include <utility>

#include "core/error.h"

namespace myr::render {
namespace {

/// The table may take one part in this many of the budget, and as much again while it grows.
constexpr std::uint64_t kTableShare = 24;
constexpr std::uint64_t kLeastTextureBudget = std::uint64_t{1} << 20U;
constexpr std::uint64_t kMostTableWords = std::uint64_t{1} << 28U;
/// While things move, an epoch lasts this many frames.
constexpr std::uint64_t kEpochFrames = 4;
/// Stamps are from 1 to this for resident tiles, and above it for the rest.
constexpr std::uint64_t kResidentStamps = 127;
static_assert(kResidentStamps > streaming::TilePool::kEpochsOfAMark + kMaxFrames);

blocks::BlockFormat blockFormatOf(const VkPhysicalDeviceFeatures& features) {
  if (features.textureCompressionBC != VK_FALSE) return blocks::BlockFormat::kBc7;
  if (features.textureCompressionASTC_LDR != VK_FALSE) return blocks::BlockFormat::kAstc;
  return features.textureCompressionETC2 != VK_FALSE ? blocks::BlockFormat::kEtc2 : blocks::BlockFormat::kNone;
}

std::uint64_t checkedBudget(std::uint64_t budget) {
  checkArgument(budget >= kLeastTextureBudget, "the budget for textures must be at least 1 MiB");
  return budget;
}

}  // namespace

Textures::Textures(Context& context, GpuScene& scene, std::uint64_t budget)
    : context_(&context),
      scene_(&scene),
      budget_(checkedBudget(budget)),
      blocks_(blockFormatOf(context.device.features)),
      table_(static_cast<std::uint32_t>(mostTableBytes() / sizeof(std::uint32_t))),
      counters_(context.device, kMaxFrames * sizeof(std::uint32_t), gpu::Memory::kDevice, "counts of tiles"),
      none_(context.device, {.format = VK_FORMAT_R8G8B8A8_UNORM}, "no texture") {
  scene.bindings.textures.fill(none_.view());
}

std::uint64_t Textures::mostTableBytes() const {
  return std::min(budget_ / kTableShare / sizeof(std::uint32_t), kMostTableWords) * sizeof(std::uint32_t);
}

gpu::ImageShape Textures::shapeOf(const streaming::ChunkShape& chunk) {
  // For each BlockFormat: colour, and data.
  constexpr std::array<std::array<VkFormat, 2>, 5> kFormats{
      {{VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R8G8B8A8_UNORM},
       {VK_FORMAT_BC7_SRGB_BLOCK, VK_FORMAT_BC7_UNORM_BLOCK},
       {VK_FORMAT_ASTC_4x4_SRGB_BLOCK, VK_FORMAT_ASTC_4x4_UNORM_BLOCK},
       {VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK, VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK},
       {VK_FORMAT_UNDEFINED, VK_FORMAT_BC4_UNORM_BLOCK}}};
  constexpr VkComponentMapping kGrey{VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_R,
                                     VK_COMPONENT_SWIZZLE_ONE};
  return {
      .size = {chunk.size.x, chunk.size.y},
      .format = kFormats[static_cast<std::size_t>(chunk.format.blocks)][static_cast<std::size_t>(chunk.format.kind)],
      .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
      .swizzle = chunk.format.blocks == blocks::BlockFormat::kBc4 ? kGrey : VkComponentMapping{}};
}

streaming::TilePoolShape Textures::poolShape(std::uint64_t upload_bytes) const {
  const gpu::Device& device = context_->device;
  return {.room = budget_ - (2 * mostTableBytes()),
          // A square of this side, at four bytes a texel, fits the 2^30 that every device can allocate.
          .max_side = std::min(device.properties.limits.maxImageDimension2D, 16'000U),
          .blocks = blocks_,
          .measure = [this](const auto& chunk) { return gpu::Image::bytesFor(context_->device, shapeOf(chunk)); },
          .upload_bytes = upload_bytes,
          .upload_memory = &context_->staging};
}

void Textures::prepare(Frame& frame, scene::Scene& /*scene*/) {
  OfFrame& own = of_frames_[frame.slot];
  const bool has_moved = frame.last_moved > epoch_.first_frame;
  const bool is_due = frame.number - epoch_.first_frame >= kEpochFrames || frame.last_moved + 1 < frame.number;
  own.epoch = has_moved && is_due ? Epoch{epoch_.number + 1, frame.number} : epoch_;

  own.chunks = chunks_;
  for (std::size_t i = 0; frame.tiles != nullptr && i < chunks_.size(); ++i) {
    const streaming::ChunkShape& wanted = frame.tiles->chunks[i];
    const gpu::Image* held = chunks_[i].image.get();
    if (wanted.id == 0) {
      own.chunks[i] = {};
    } else if (wanted.id != chunks_[i].id ||
               wanted.size != glm::uvec2(held->shape().size.width, held->shape().size.height)) {
      own.chunks[i] = {wanted.id, std::make_shared<gpu::Image>(context_->device, shapeOf(wanted), "tiles")};
    }
  }

  // The scene is locked, so every texture that it names has been lent by now.
  std::ranges::copy(table_.takeHeaders(), std::back_inserter(headers_));
  std::uint64_t words = table_.extent();
  for (const TileTable::Header& header : headers_)
    words = std::max<std::uint64_t>(words, header.word + header.word_count);
  const std::uint64_t bytes = words == 0 ? 0 : std::min(std::bit_ceil(words) * sizeof(std::uint32_t), mostTableBytes());
  frame.grow(context_->device, entries_, bytes, 0, "table of tiles");
  own.frees_table = bytes == 0 && frame.tiles == nullptr;
  if (bytes > 0 && own.requests.size() == 0) {
    own.requests = {context_->device, layout::kMostTileRequests * sizeof(std::uint32_t), gpu::Memory::kMapped,
                    "requests for tiles"};
    std::ranges::fill(own.requests.mapped(), std::byte{0});
  }
}

void Textures::describe(const Frame& frame, layout::SceneConstants& constants) const {
  const OfFrame& own = of_frames_[frame.slot];
  constants.tile_table = entries_.address();
  constants.tile_requests = own.requests.address();
  constants.tile_counter = counters_.address() + (frame.slot * sizeof(std::uint32_t));
  constants.first_tile_request = own.requests_so_far;
  constants.resident_stamp = static_cast<std::uint32_t>(1 + (own.epoch.number % kResidentStamps));
  constants.missing_stamp = static_cast<std::uint32_t>(1 + kResidentStamps + (frame.number % kResidentStamps));
  // A tile's border is as wide as that many taps reach.
  constants.anisotropy = context_->device.anisotropic ? float{layout::kTileBorder} : 1.0F;
}

// The chunks are swapped, so that the old ones last as long as the frame does.
void Textures::update(gpu::Commands& commands, Frame& frame) {
  OfFrame& own = of_frames_[frame.slot];
  epoch_ = own.epoch;
  own.uploads_seen = uploads_seen_ += frame.tiles != nullptr ? 1U : 0U;
  std::swap(chunks_, own.chunks);
  if (frame.number == 1) {
    commands.prepare(none_);
    commands.use({{&scene_->memory, gpu::kCopyTo}});
    commands.fill(counters_, 0);
  }
  if (own.frees_table && entries_.size() > 0) std::swap(frame.retired.emplace_back(), entries_);
  if (!headers_.empty()) writeHeaders(commands, own);
  if (frame.tiles != nullptr) upload(commands, *frame.tiles, own.chunks);
}

void Textures::writeHeaders(gpu::Commands& commands, OfFrame& own) {
  streaming::Upload& headers = own.headers.emplace(&context_->staging);
  headers.words.resize(layout::kMostWriteWords);  // zeros, for every entry
  for (const TileTable::Header& header : std::exchange(headers_, {})) {
    headers.writes.push_back(
        {static_cast<std::uint32_t>(headers.words.size()), header.word, layout::kTextureHeaderWords});
    headers.words.insert(headers.words.end(), {header.words.x, header.words.y});
    for (std::uint32_t done = layout::kTextureHeaderWords; done < header.word_count; done += layout::kMostWriteWords)
      headers.writes.push_back({0, header.word + done, std::min(header.word_count - done, layout::kMostWriteWords)});
  }
  scene_->write(commands, entries_, headers.words.data(), headers.writes);
}

void Textures::upload(gpu::Commands& commands, const streaming::TileUpload& tiles, const Chunks& before) {
  constexpr gpu::Access kCopy = gpu::kCopyFrom | gpu::kCopyTo;
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    gpu::Image* image = chunks_[i].image.get();
    scene_->bindings.textures[i] = (image != nullptr ? *image : none_).view();
    if (image == nullptr || image == before[i].image.get()) continue;
    commands.prepare(*image);
    if (chunks_[i].id != before[i].id) continue;
    commands.use({{&scene_->memory, kCopy}});
    commands.copy(*before[i].image, *image);
  }

  std::array<std::vector<VkBufferImageCopy>, layout::kTextureChunks> regions;
  for (const streaming::TileUpload::Copy& copy : tiles.copies) {
    const glm::ivec2 corner = copy.corner;
    regions[copy.chunk].push_back({.bufferOffset = copy.first_word * sizeof(std::uint32_t),
                                   .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageOffset = {corner.x, corner.y, 0},
                                   .imageExtent = {copy.size.x, copy.size.y, 1}});
  }
  if (!tiles.copies.empty()) commands.use({{&scene_->memory, kCopy}});
  for (std::size_t i = 0; i < regions.size(); ++i) {
    if (!regions[i].empty())
      commands.copy(context_->staging.bufferOf(tiles.texels.data()), *chunks_[i].image, regions[i]);
  }
  if (!tiles.entries.writes.empty())
    scene_->write(commands, entries_, tiles.entries.words.data(), tiles.entries.writes);
  for (const std::function<void()>& arrive : tiles.arrivals) arrive();
}

// The list ends at its first zero.
streaming::TileFeedback Textures::takeFeedback(const Frame& frame) {
  OfFrame& own = of_frames_[frame.slot];
  streaming::TileFeedback feedback{.epoch = own.epoch.number,
                                   .is_epoch_still = frame.last_moved <= own.epoch.first_frame,
                                   .uploads_seen = own.uploads_seen};
  const std::span<std::byte> bytes = own.requests.mapped();
  for (std::uint32_t request = 0; std::span(feedback.requests).size_bytes() < bytes.size();
       feedback.requests.push_back(request)) {
    std::memcpy(&request, &bytes[std::span(feedback.requests).size_bytes()], sizeof request);
    if (request == 0) break;
  }
  std::ranges::fill(bytes.first(std::span(feedback.requests).size_bytes()), std::byte{0});
  own.requests_so_far += static_cast<std::uint32_t>(feedback.requests.size());
  return feedback;
}

void Textures::readBack(const Frame& frame, scene::Scene& /*scene*/, const streaming::StreamerStatus& /*status*/) {
  OfFrame& own = of_frames_[frame.slot];
  own.chunks = {};
  own.headers.reset();
}

void Textures::count(RendererStats& stats) {
  std::set<const gpu::Image*> images;
  for (const Chunk& chunk : chunks_) images.insert(chunk.image.get());
  for (const OfFrame& own : of_frames_) {
    for (const Chunk& chunk : own.chunks) images.insert(chunk.image.get());
  }
  stats.texture_budget_bytes = budget_;
  stats.texture_bytes += entries_.size();
  for (const gpu::Image* image : images) stats.texture_bytes += image != nullptr ? image->bytes() : 0;
}

}  // namespace myr::render
