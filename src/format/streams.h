// The bit streams of a page. Each starts on a word, and is packed from the lowest bit.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/math.h"
#include "layout/geometry.h"

namespace myr::format {

using Words = std::vector<std::uint32_t>;
using WordSpan = std::span<const std::uint32_t>;

inline std::uint32_t widthOf(std::uint32_t value) { return static_cast<std::uint32_t>(std::bit_width(value)); }

/// Appends fields to a new run of words.
class BitWriter {
 public:
  explicit BitWriter(Words& words) : words_(&words) {}

  void write(std::uint32_t value, std::uint32_t bits) {
    if (bits == 0) return;
    if (used_ == 0) words_->push_back(0);
    words_->back() |= value << used_;
    if (used_ + bits > 32) words_->push_back(value >> (32 - used_));
    used_ = (used_ + bits) % 32;
  }

 private:
  Words* words_;
  std::uint32_t used_ = 0;
};

/// Reads fields from a run of words that is known to hold them.
class BitReader {
 public:
  explicit BitReader(WordSpan words) : words_(words) {}

  std::uint32_t read(std::uint32_t bits) {
    if (held_ < bits) {
      window_ |= std::uint64_t{words_[next_++]} << held_;
      held_ += 32;
    }
    const std::uint32_t value = layout::bitField(static_cast<std::uint32_t>(window_), 0, bits);
    window_ >>= bits;
    held_ -= bits;
    return value;
  }

 private:
  WordSpan words_;
  std::size_t next_ = 0;
  std::uint64_t window_ = 0;
  std::uint32_t held_ = 0;
};

/// The span of one member over some items, and the stream of its offsets from the least.
template <typename Item, glm::length_t N, typename T>
struct Channels {
  using Values = glm::vec<N, int>;

  /// The least is rounded down to a multiple of two to the power of `shift`.
  Channels(const std::vector<Item>& all, glm::vec<N, T> Item::* chosen, std::uint32_t shift = 0)
      : items(all), member(chosen), base_shift(shift), least(items[0].*member) {
    Values greatest = least;
    for (const Item& item : items) {
      least = glm::min(least, Values(item.*member));
      greatest = glm::max(greatest, Values(item.*member));
    }
    least = least & -(1 << base_shift);
    size = greatest - least;
  }

  void writeOffsets(Words& words) const {
    BitWriter writer(words);
    for (const Item& item : items) {
      const glm::vec<N, std::uint32_t> offset = Values(item.*member) - least;
      for (glm::length_t i = 0; i < N; ++i) writer.write(offset[i], widthOf(size[i]));
    }
  }

  void writeAttribute(Words& words) const {
    for (glm::length_t i = 0; i < N; ++i) {
      words.push_back(static_cast<std::uint32_t>(least[i] >> base_shift) << 5U | widthOf(size[i]));
    }
    writeOffsets(words);
  }

  std::span<const Item> items;
  glm::vec<N, T> Item::* member;
  std::uint32_t base_shift;
  Values least;
  glm::vec<N, std::uint32_t> size{};
};

/// Hands out streams that follow each other, each checked to lie inside the words.
class StreamTaker {
 public:
  StreamTaker(WordSpan words, std::uint32_t first) : words_(words), next_(first) {}

  /// Where the next stream starts.
  [[nodiscard]] std::size_t offset() const { return next_; }

  WordSpan take(std::size_t count) {
    checkData(next_ + count <= words_.size(), "its streams run past the end of the page");
    return words_.subspan(std::exchange(next_, next_ + count), count);
  }

  WordSpan takeAttribute(std::uint32_t channel_count, std::uint32_t item_count, std::uint32_t base_shift = 0) {
    constexpr std::uint32_t kMaxChannelBits = 27;
    const std::size_t first = next_;
    std::uint32_t bits = 0;
    for (const std::uint32_t channel : take(channel_count)) {
      checkData(layout::channelBits(channel) <= kMaxChannelBits + base_shift, "an attribute is too wide");
      bits += layout::channelBits(channel);
    }
    take(layout::wordsForBits(bits * item_count));
    return words_.subspan(first, next_ - first);
  }

 private:
  WordSpan words_;
  std::size_t next_;
};

/// `stream` is from StreamTaker::takeAttribute, or empty.
template <typename Item, glm::length_t N, typename T>
void readAttribute(WordSpan stream, glm::vec<N, T> Item::* member, std::vector<Item>& items,
                   std::uint32_t base_shift = 0) {
  if (stream.empty()) return;
  BitReader reader(stream.subspan(N));
  for (Item& item : items) {
    for (glm::length_t i = 0; i < N; ++i) {
      const std::uint32_t channel = stream[static_cast<std::size_t>(i)];
      const auto base = static_cast<std::uint32_t>(layout::channelBase(channel)) << base_shift;
      (item.*member)[i] = static_cast<T>(base + reader.read(layout::channelBits(channel)));
    }
  }
}

}  // namespace myr::format
