// Numbers in planes of bytes. A number's size goes in its plane, where an entropy coder can use it, and its low bits,
// which are noise, go in a stream that all share.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "core/file.h"
#include "format/streams.h"

namespace myr::format {

/// The last of the `N` planes is that stream.
template <std::size_t N>
class PlaneWriter {
 public:
  PlaneWriter() = default;
  PlaneWriter(PlaneWriter&&) = delete;

  void writeByte(std::size_t plane, std::uint32_t byte) { planes_[1 + plane].push_back(static_cast<std::byte>(byte)); }

  void writeWords(std::size_t plane, WordSpan words) {
    std::ranges::copy(std::as_bytes(words), std::back_inserter(planes_[1 + plane]));
  }

  void writeNumber(std::size_t plane, std::uint32_t number) {
    const std::uint32_t low_bits = std::max(widthOf(number), 2U) - 2;
    writeByte(plane, (2 * low_bits) + (number >> low_bits));
    bits_.write(layout::bitField(number, 0, low_bits), low_bits);
  }

  void writeSigned(std::size_t plane, int number) {
    writeNumber(plane, (static_cast<std::uint32_t>(number) << 1U) ^ (number < 0 ? ~0U : 0U));
  }

  /// Their lengths come first, at seven bits a byte.
  [[nodiscard]] std::vector<Bytes> finish() {
    writeWords(N - 1, words_);
    for (const Bytes& plane : std::span(planes_).subspan(1)) {
      std::size_t length = plane.size();
      for (; length >= 128; length /= 128) planes_[0].push_back(static_cast<std::byte>(128 + (length % 128)));
      planes_[0].push_back(static_cast<std::byte>(length));
    }
    return std::move(planes_);
  }

 private:
  std::vector<Bytes> planes_ = std::vector<Bytes>(1 + N);
  Words words_;
  BitWriter bits_{words_};
};

/// Every read is checked.
template <std::size_t N>
class PlaneReader {
 public:
  explicit PlaneReader(ByteSpan bytes) {
    std::array<std::size_t, N> lengths{};
    for (std::size_t& length : lengths) {
      for (std::size_t scale = 1, byte = 128; byte >= 128; scale *= 128) {
        checkData(scale < (1U << 28U), "a plane is too long");
        byte = std::to_integer<std::size_t>(take(bytes, 1).front());
        length += byte % 128 * scale;
      }
    }
    for (std::size_t i = 0; i < N; ++i) planes_[i] = take(bytes, lengths[i]);
  }

  std::uint32_t readByte(std::size_t plane) { return std::to_integer<std::uint32_t>(take(planes_[plane], 1).front()); }

  Words readWords(std::size_t plane, std::size_t count) {
    checkData(count <= planes_[plane].size() / 4, "a plane is too short");
    Words words(count);
    std::ranges::copy(take(planes_[plane], 4 * count), std::as_writable_bytes(std::span(words)).begin());
    return words;
  }

  std::uint32_t readNumber(std::size_t plane) {
    const std::uint32_t size = readByte(plane);
    checkData(size < 64, "a number is too large");
    const std::uint32_t low_bits = std::max(size / 2, 1U) - 1;
    if (held_ < low_bits) {
      std::uint32_t word = 0;
      std::memcpy(&word, take(planes_.back(), sizeof word).data(), sizeof word);
      window_ |= std::uint64_t{word} << held_;
      held_ += 32;
    }
    const std::uint32_t low = layout::bitField(static_cast<std::uint32_t>(window_), 0, low_bits);
    window_ >>= low_bits;
    held_ -= low_bits;
    return ((size - (2 * low_bits)) << low_bits) | low;
  }

  std::int64_t readSigned(std::size_t plane) {
    const std::int64_t number = readNumber(plane);
    return (number >> 1) ^ -(number & 1);
  }

 private:
  static ByteSpan take(ByteSpan& from, std::size_t count) {
    checkData(count <= from.size(), "a plane is too short");
    return std::exchange(from, from.subspan(count)).first(count);
  }

  std::array<ByteSpan, N> planes_{};
  std::uint64_t window_ = 0;
  std::uint32_t held_ = 0;
};

}  // namespace myr::format
