#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <vector>

#include "core/error.h"
#include "core/math.h"
#include "import/ply/header.h"
#include "import/text.h"

namespace myr::import::ply {

inline bool isWholeBelow(double number, std::uint64_t limit) {
  return number >= 0.0 && number < static_cast<double>(limit) &&
         static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

/// Reads the body value by value, in any of its encodings.
class Values {
 public:
  Values(FileStream& stream, Encoding encoding) : stream_(&stream), encoding_(encoding) {}

  double next(Type type) {
    if (encoding_ == Encoding::kText) return parseNumber(stream_->word());
    switch (type) {
      case Type::kInt8:
        return binary<std::int8_t>();
      case Type::kUint8:
        return binary<std::uint8_t>();
      case Type::kInt16:
        return binary<std::int16_t>();
      case Type::kUint16:
        return binary<std::uint16_t>();
      case Type::kInt32:
        return binary<std::int32_t>();
      case Type::kUint32:
        return binary<std::uint32_t>();
      case Type::kInt64:
        return static_cast<double>(binary<std::int64_t>());
      case Type::kUint64:
        return static_cast<double>(binary<std::uint64_t>());
      case Type::kFloat:
        return binary<float>();
      case Type::kDouble:
        break;
    }
    return binary<double>();
  }

  /// A colour's channel, from 0 to 1.
  double nextChannel(Type type) {
    if (type == Type::kFloat || type == Type::kDouble) return next(type);
    return next(type) / (type == Type::kUint16 ? 65535.0 : 255.0);
  }

  /// How many values a property has: one, or the length of its list, which this reads.
  std::uint64_t nextLength(const Property& property) {
    if (!property.count_type) return 1;
    const double length = next(*property.count_type);
    checkData(isWholeBelow(length, stream_->remaining() + 1), "the file is truncated or corrupt: a list has {} values",
              length);
    return static_cast<std::uint64_t>(length);
  }

  /// Reads up to `most` rows of nothing but `property`, while each is a triangle of vertices below `vertex_count` in
  /// the form that nearly all large files have. Returns how many.
  std::uint64_t nextTriangles(const Property& property, std::uint64_t most, std::size_t vertex_count,
                              std::vector<glm::uvec3>& triangles) {
    constexpr std::size_t kRowBytes = 1 + sizeof(glm::uvec3);
    constexpr std::uint64_t kRowsAtOnce = 1024;
    const bool is_usual = encoding_ == Encoding::kLittleEndian && property.count_type == Type::kUint8 &&
                          (property.type == Type::kInt32 || property.type == Type::kUint32);
    if (!is_usual) return 0;
    const std::size_t limit = std::min<std::size_t>(vertex_count, std::numeric_limits<std::int32_t>::max());
    std::size_t rows = 0;
    for (std::string_view rest = stream_->peek(std::min(most, kRowsAtOnce) * kRowBytes);
         rest.size() >= kRowBytes && rest.front() == 3; rest.remove_prefix(kRowBytes), ++rows) {
      glm::uvec3 corners(0);
      std::memcpy(&corners, &rest[1], sizeof corners);
      if (std::max({corners.x, corners.y, corners.z}) >= limit) break;
      triangles.push_back(corners);
    }
    stream_->take(rows * kRowBytes);
    return rows;
  }

  void skip(const Property& property) {
    for (std::uint64_t left = nextLength(property); left > 0; --left) next(property.type);
  }

  void skip(const Element& element) {
    for (std::uint64_t row = 0; row < element.count && !element.properties.empty(); ++row) {
      for (const Property& property : element.properties) skip(property);
    }
  }

 private:
  template <typename T>
  T binary() {
    std::array<std::byte, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), stream_->take(bytes.size()).data(), bytes.size());
    if (encoding_ == Encoding::kBigEndian) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
  }

  FileStream* stream_;
  Encoding encoding_;
};

}  // namespace myr::import::ply
