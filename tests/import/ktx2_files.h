// Writes small KTX2 files, field by field as their specification has them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/output_files.h"
#include "core/math.h"

namespace test {

/// From the lowest bit of each byte up.
class PackedBits {
 public:
  PackedBits& put(std::uint32_t width, std::initializer_list<std::uint32_t> numbers) {
    for (const std::uint32_t number : numbers) {
      for (std::uint32_t i = 0; i < width; ++i, ++count_) {
        if (count_ % 8 == 0) bytes_.push_back(0);
        bytes_.back() |= static_cast<std::uint8_t>(((number >> i) & 1U) << (count_ % 8));
      }
    }
    return *this;
  }

  /// A Huffman table in which all codes have `width` bits, so that each is the number of its symbol.
  PackedBits& putTable(std::uint32_t symbols, std::uint32_t width) {
    put(14, {symbols}).put(5, {21});
    for (const std::uint32_t length :
         {17U, 18U, 19U, 20U, 0U, 8U, 7U, 9U, 6U, 10U, 5U, 11U, 4U, 12U, 3U, 13U, 2U, 14U, 1U, 15U, 16U}) {
      put(3, {length == width ? 1U : 0U});
    }
    for (std::uint32_t i = 0; i < symbols; ++i) put(1, {0});
    return *this;
  }

  /// Under such a table. A code starts with its highest bit.
  PackedBits& putCodes(std::uint32_t width, std::initializer_list<std::uint32_t> symbols) {
    for (const std::uint32_t symbol : symbols) {
      for (std::uint32_t i = width; i > 0; --i) put(1, {symbol >> (i - 1)});
    }
    return *this;
  }

  [[nodiscard]] std::string bytes() const { return {bytes_.begin(), bytes_.end()}; }

 private:
  std::vector<std::uint8_t> bytes_;
  std::size_t count_ = 0;
};

inline std::string packedWords(std::initializer_list<std::size_t> numbers) {
  std::string bytes;
  for (const std::size_t number : numbers) app::appendBytes(bytes, std::array{static_cast<std::uint32_t>(number)});
  return bytes;
}

/// Of one level.
struct Ktx2File {
  static constexpr std::uint32_t kEtc1s = 163;
  static constexpr std::uint32_t kUastc = 166;

  [[nodiscard]] std::string bytes() const {
    const std::size_t block = 24 + (16 * channels.size());
    std::string descriptor = packedWords({4 + block, 0, 2 + (block << 16U)}) +
                             PackedBits().put(8, {model, 1, srgb ? 2U : 1U, premultiplied ? 1U : 0U}).bytes() +
                             packedWords({0, 0, 0});
    for (const std::size_t channel : channels) descriptor += packedWords({channel << 24U, 0, 0, 0});
    std::string pairs;
    for (const auto& [key, value] : metadata) {
      pairs.append(packedWords({key.size() + value.size() + 2})).append(key).append(1, '\0').append(value);
      pairs.resize((pairs.size() + 4) / 4 * 4);
    }
    const std::size_t pairs_at = 104 + descriptor.size();
    const std::size_t global_at = pairs_at + pairs.size();
    return "\xABKTX 20\xBB\r\n\x1A\n" + packedWords({format, 1, size.x, size.y, depth, layers, faces, 1, scheme}) +
           packedWords({104, descriptor.size(), pairs_at, pairs.size(), global_at, 0, global_data.size(), 0}) +
           packedWords({global_at + global_data.size(), 0, level.size(), 0, scheme == 0 ? level.size() : inflated, 0}) +
           descriptor + pairs + global_data + level;
  }

  std::uint32_t format = 0;
  std::uint32_t model = 1;
  std::vector<std::size_t> channels;
  bool srgb = false;
  bool premultiplied = false;
  glm::uvec2 size{1};
  std::uint32_t depth = 0;
  std::uint32_t layers = 0;
  std::uint32_t faces = 1;
  std::uint32_t scheme = 0;
  std::map<std::string, std::string> metadata;
  std::string global_data;
  std::string level;
  std::size_t inflated = 0;
};

}  // namespace test
