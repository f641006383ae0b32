// ETC1S under BasisLZ, as the appendices of the KTX 2.0 specification define it. A block is two indices into codebooks
// that a file's images share: an endpoint, which gives four colours, and a selector, which picks one for each texel.
#include "import/images/basis_lz.h"

#include <optional>
#include <utility>

#include "import/images/huffman.h"
#include "import/images/surface.h"

namespace myr::import::images {
namespace {

struct BasisLzHeader {
  std::uint16_t endpoint_count;
  std::uint16_t selector_count;
  std::uint32_t endpoint_bytes;
  std::uint32_t selector_bytes;
  std::uint32_t table_bytes;
  std::uint32_t extended_bytes;
};

struct BasisLzImageDesc {
  std::uint32_t flags;
  std::array<glm::uvec2, 2> slices;  ///< The offset of each in its level, and its length.
};

/// From dark to light.
using Etc1sColors = std::array<glm::u8vec4, 4>;

/// `base` has 5 bits a channel.
Etc1sColors colorsOfEndpoint(glm::uvec3 base, std::uint32_t intensity) {
  constexpr std::array kNear{2, 5, 9, 13, 18, 24, 33, 47};
  constexpr std::array kFar{8, 17, 29, 42, 60, 80, 106, 183};
  const glm::ivec3 middle((base << 3U) | (base >> 2U));
  const auto moved = [&](int step) { return glm::u8vec4(glm::clamp(middle + step, 0, 255), 255); };
  return {moved(-kFar[intensity]), moved(-kNear[intensity]), moved(kNear[intensity]), moved(kFar[intensity])};
}

/// Each is a step from the one before. A channel's step has one of three codes, by how bright the channel was.
std::vector<Etc1sColors> readEndpointCodebook(ByteSpan bytes, std::size_t count) {
  BitStream bits(bytes);
  const std::array color_steps{HuffmanCode::read(bits), HuffmanCode::read(bits), HuffmanCode::read(bits)};
  const HuffmanCode intensity_steps = HuffmanCode::read(bits);
  const bool is_grey = bits.take(1) != 0;
  const auto stepFrom = [&](std::uint32_t value) {
    const std::size_t band = (value > 9 ? 1U : 0U) + (value > 21 ? 1U : 0U);
    return (value + color_steps[band].decode(bits)) % 32;
  };

  std::vector<Etc1sColors> endpoints;
  glm::uvec3 base(16);
  std::uint32_t intensity = 0;
  while (endpoints.size() < count) {
    intensity = (intensity + intensity_steps.decode(bits)) % 8;
    base.r = stepFrom(base.r);
    base.g = is_grey ? base.r : stepFrom(base.g);
    base.b = is_grey ? base.r : stepFrom(base.b);
    endpoints.push_back(colorsOfEndpoint(base, intensity));
  }
  return endpoints;
}

/// Each has two bits a texel, from the lowest up. Unless they are raw, a row is coded as its XOR with the one before.
std::vector<std::uint32_t> readSelectorCodebook(ByteSpan bytes, std::size_t count) {
  BitStream bits(bytes);
  if (bits.take(2) != 0) fail(ErrorCode::kUnsupported, "its selectors come from a codebook outside the file");
  const bool is_raw = bits.take(1) != 0;
  const std::optional<HuffmanCode> changes = is_raw ? std::nullopt : std::optional(HuffmanCode::read(bits));

  std::vector<std::uint32_t> selectors;
  while (selectors.size() < count) {
    const bool is_change = changes && !selectors.empty();
    std::uint32_t selector = is_change ? selectors.back() : 0;
    for (std::uint32_t row = 0; row < 4; ++row) {
      selector ^= (is_change ? changes->decode(bits) % 256 : bits.take(8)) << (8 * row);
    }
    selectors.push_back(selector);
  }
  return selectors;
}

/// What slices are coded with, in the order of the file.
struct Etc1sTables {
  explicit Etc1sTables(BitStream bits)
      : predictions(HuffmanCode::read(bits)),
        endpoint_steps(HuffmanCode::read(bits)),
        selectors(HuffmanCode::read(bits)),
        selector_runs(HuffmanCode::read(bits)),
        history_size(bits.take(13)) {}

  HuffmanCode predictions;
  HuffmanCode endpoint_steps;
  HuffmanCode selectors;
  HuffmanCode selector_runs;
  std::uint32_t history_size;
};

constexpr std::uint32_t kShortestEtc1sRun = 3;

/// The endpoint of each block of a slice in turn. It is a neighbour's, or a step from that of the block before.
class EndpointIndices {
 public:
  EndpointIndices(const Etc1sTables& tables, std::size_t count, std::size_t columns)
      : tables_(&tables), count_(count), row_(columns), above_(columns), squares_((columns + 1) / 2) {}

  std::size_t next(BitStream& bits) {
    if (x_ % 2 == 0 && y_ % 2 == 0) squares_[x_ / 2] = nextSquare(bits);
    const std::uint32_t prediction = (squares_[x_ / 2] >> ((4 * (y_ % 2)) + (2 * (x_ % 2)))) & 3U;
    latest_ = row_[x_] = predict(static_cast<Prediction>(prediction), bits);
    if (++x_ == row_.size()) {
      x_ = 0;
      ++y_;
      std::swap(row_, above_);
    }
    return latest_;
  }

 private:
  enum class Prediction : std::uint8_t { kLeft, kAbove, kAboveLeft, kStep };

  /// The predictions of 2 by 2 blocks share a symbol.
  std::uint32_t nextSquare(BitStream& bits) {
    constexpr std::uint32_t kRepeat = 256;
    if (repeats_ == 0) {
      const std::uint32_t symbol = tables_->predictions.decode(bits);
      checkData(symbol <= kRepeat, "a block has no valid prediction");
      if (symbol < kRepeat) square_ = symbol;
      repeats_ = symbol < kRepeat ? 1 : kShortestEtc1sRun + bits.takeChunks(4);
    }
    --repeats_;
    return square_;
  }

  std::size_t predict(Prediction prediction, BitStream& bits) const {
    if (prediction == Prediction::kStep) {
      const std::size_t step = tables_->endpoint_steps.decode(bits);
      checkData(step < count_, "a block's endpoint is not in the codebook");
      return (latest_ + step) % count_;
    }
    checkData((x_ > 0 || prediction == Prediction::kAbove) && (y_ > 0 || prediction == Prediction::kLeft),
              "a block takes its endpoint from outside the image");
    if (prediction == Prediction::kLeft) return latest_;
    return above_[prediction == Prediction::kAbove ? x_ : x_ - 1];
  }

  const Etc1sTables* tables_;
  std::size_t count_;
  std::vector<std::size_t> row_;
  std::vector<std::size_t> above_;
  std::vector<std::uint32_t> squares_;  ///< Those that this row of blocks lies in.
  std::size_t x_ = 0;
  std::size_t y_ = 0;
  std::size_t latest_ = 0;
  std::uint32_t square_ = 0;
  std::uint64_t repeats_ = 0;
};

/// The selector of each block of a slice in turn. After a symbol for each of the codebook's come those for the places
/// of a history, which roughly moves what is used to its front, and then one for a run of that front.
class SelectorIndices {
 public:
  SelectorIndices(const Etc1sTables& tables, std::size_t count)
      : tables_(&tables), count_(count), history_(tables.history_size), free_(history_.size() / 2) {}

  std::size_t next(BitStream& bits) {
    if (repeats_ == 0) {
      const std::size_t symbol = tables_->selectors.decode(bits);
      if (symbol < count_) return remember(symbol);
      if (symbol != count_ + history_.size()) return recall(symbol - count_);
      constexpr std::uint32_t kLongRun = 63;
      const std::uint32_t run = tables_->selector_runs.decode(bits);
      repeats_ = kShortestEtc1sRun + (run == kLongRun ? bits.takeChunks(7) : run);
    }
    --repeats_;
    return recall(0);
  }

 private:
  /// New ones take turns in the back half.
  std::size_t remember(std::size_t selector) {
    if (history_.empty()) return selector;
    history_[free_] = selector;
    if (++free_ == history_.size()) free_ = history_.size() / 2;
    return selector;
  }

  std::size_t recall(std::size_t place) {
    checkData(place < history_.size(), "a block's selector is not in the codebook");
    std::swap(history_[place], history_[place / 2]);
    return history_[place / 2];
  }

  const Etc1sTables* tables_;
  std::size_t count_;
  std::vector<std::size_t> history_;
  std::size_t free_;
  std::uint64_t repeats_ = 0;
};

struct Etc1sCodebooks {
  std::vector<Etc1sColors> endpoints;
  std::vector<std::uint32_t> selectors;
  Etc1sTables tables;
};

Etc1sCodebooks readEtc1sCodebooks(ByteSpan global_data, std::uint32_t image_count) {
  const auto header = numberAt<BasisLzHeader>(global_data, 0);
  checkData(header.endpoint_count > 0 && header.selector_count > 0, "a codebook is empty");
  std::uint64_t offset = sizeof header + (std::uint64_t{image_count} * sizeof(BasisLzImageDesc));
  const auto take = [&](std::uint32_t count) {
    return slice(global_data, std::exchange(offset, offset + count), count);
  };
  return {.endpoints = readEndpointCodebook(take(header.endpoint_bytes), header.endpoint_count),
          .selectors = readSelectorCodebook(take(header.selector_bytes), header.selector_count),
          .tables = Etc1sTables(BitStream(take(header.table_bytes)))};
}

/// The blocks of a slice in turn.
class Etc1sSlice {
 public:
  /// `codebooks` must outlive this.
  Etc1sSlice(const Etc1sCodebooks& codebooks, ByteSpan bytes, glm::uvec2 size)
      : codebooks_(&codebooks),
        bits_(bytes),
        endpoints_(codebooks.tables, codebooks.endpoints.size(), sizeInBlocks(size).x),
        selectors_(codebooks.tables, codebooks.selectors.size()) {}

  blocks::Block next() {
    const Etc1sColors& colors = codebooks_->endpoints[endpoints_.next(bits_)];
    const std::uint32_t selector = codebooks_->selectors[selectors_.next(bits_)];
    blocks::Block block{};
    for (std::size_t i = 0; i < block.size(); ++i) block[i] = colors[(selector >> (2 * i)) & 3U];
    return block;
  }

 private:
  const Etc1sCodebooks* codebooks_;
  BitStream bits_;
  EndpointIndices endpoints_;
  SelectorIndices selectors_;
};

}  // namespace

Image decodeBasisLz(const BasisLzImage& from, const SizeCheck& check) {
  constexpr std::uint32_t kPredictedFrame = 0x2;
  const auto desc = numberAt<BasisLzImageDesc>(from.global_data, sizeof(BasisLzHeader));
  checkData((desc.flags & kPredictedFrame) == 0, "its first image depends on an earlier frame");
  const Etc1sCodebooks codebooks = readEtc1sCodebooks(from.global_data, from.image_count);
  const auto open = [&](glm::uvec2 place) {
    return Etc1sSlice(codebooks, slice(from.level, place.x, place.y), from.size);
  };

  Etc1sSlice first = open(desc.slices[0]);
  Image image = allocate(from.size, check);
  layBlocks(image, [&] { return first.next(); });
  if (from.has_second_slice) {
    Etc1sSlice second = open(desc.slices[1]);
    // A shared endpoint may be a little off grey. Basis Universal's transcoder takes its green.
    layBlocks(
        image, [&] { return second.next(); },
        [](glm::u8vec4 color, glm::u8vec4 grey) { return glm::u8vec4(color.r, color.g, color.b, grey.g); });
  }
  return image;
}

}  // namespace myr::import::images
