#include "import/gltf/accessor.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::gltf {
namespace {

/// Calls `visit` with a value of the C++ type that an object's "componentType" names.
template <typename Visit>
auto withComponentType(const Json& object, const Visit& visit) {
  const std::uint64_t type = object["componentType"].count();
  switch (type) {
    case 5120:
      return visit(std::int8_t{});
    case 5121:
      return visit(std::uint8_t{});
    case 5122:
      return visit(std::int16_t{});
    case 5123:
      return visit(std::uint16_t{});
    case 5125:
      return visit(std::uint32_t{});
    case 5126:
      return visit(float{});
    default:
      fail(ErrorCode::kBadData, "{} is not a component type", type);
  }
}

std::size_t widthOf(const Json& accessor) {
  const std::string type = accessor["type"].text();
  if (type == "SCALAR") return 1;
  if (type == "VEC2") return 2;
  if (type == "VEC3") return 3;
  if (type == "VEC4") return 4;
  checkData(type == "MAT4", "an accessor of type {} cannot be used here", quote(type));
  return 16;
}

template <typename Out>
std::vector<Out> makeZeros(Document& document, std::uint64_t count, std::size_t width) {
  document.job().unpack(count, width * sizeof(Out));
  return std::vector<Out>(count * width);
}

/// Reads from the `count` items in the view that `place` names, stored as `typed` says.
template <typename Out>
std::vector<Out> readItems(Document& document, const Json& place, const Json& typed, std::uint64_t count,
                           std::size_t width, const Picks& picks = {}) {
  const BufferView view = document.view(place["bufferView"]);
  const std::uint64_t offset = place["byteOffset"].count(0);
  return withComponentType(typed, [&]<typename Stored>(Stored) {
    checkData(std::is_floating_point_v<Out> || std::is_unsigned_v<Stored>, "indices must be unsigned integers");
    const std::uint64_t size = width * sizeof(Stored);
    const std::uint64_t stride = view.stride != 0 ? view.stride : size;
    checkData(stride >= size && (count == 0 || offset + ((count - 1) * stride) + size <= view.bytes.size()),
              "it has {} items, more than its view holds", count);
    std::vector<Out> values = makeZeros<Out>(document, picks ? picks->size() : count, width);
    for (std::size_t item = 0; item * width < values.size(); ++item) {
      const ByteSpan bytes = view.bytes.subspan(offset + ((picks ? (*picks)[item] : item) * stride), size);
      for (std::size_t i = 0; i < width; ++i) {
        Stored stored{};
        std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
        values[(item * width) + i] = static_cast<Out>(+stored);
      }
    }
    return values;
  });
}

template <typename Out>
std::vector<Out> readAccessor(Document& document, const Json& accessor, std::size_t width, const Picks& picks) {
  const std::uint64_t count = accessor["count"].count();
  const std::uint64_t wanted = picks ? picks->size() : count;
  checkData(!picks || picks->empty() || picks->back() < count, "it has only {} items", count);
  std::vector<Out> values = accessor["bufferView"] ? readItems<Out>(document, accessor, accessor, count, width, picks)
                                                   : makeZeros<Out>(document, wanted, width);
  if (const Json sparse = accessor["sparse"]) {
    const std::uint64_t changes = sparse["count"].count();
    const auto indices = readItems<std::uint32_t>(document, sparse["indices"], sparse["indices"], changes, 1);
    const auto replacements = readItems<Out>(document, sparse["values"], accessor, changes, width);
    for (std::size_t i = 0; i < changes; ++i) {
      checkData(indices[i] < count, "a sparse index is out of range");
      std::size_t item = indices[i];
      if (picks) {
        item = static_cast<std::size_t>(std::ranges::lower_bound(*picks, indices[i]) - picks->begin());
        if (item == wanted || (*picks)[item] != indices[i]) continue;
      }
      std::copy_n(&replacements[i * width], width, &values[item * width]);
    }
  }
  return values;
}

}  // namespace

float normalizationOf(const Json& accessor) {
  if (!accessor["normalized"].flag()) return 1.0F;
  return withComponentType(accessor, []<typename Stored>(Stored) {
    return std::is_integral_v<Stored> ? static_cast<float>(std::numeric_limits<Stored>::max()) : 1.0F;
  });
}

Floats readFloats(Document& document, const Json& index, std::size_t least_width, const Picks& picks) {
  const Json& accessor = document.accessor(index);
  return within(formatted("accessor {}", index.count()), [&] {
    const std::size_t width = widthOf(accessor);
    checkData(width >= least_width, "it has {} components where {} are needed", width, least_width);
    Floats floats{.values = readAccessor<float>(document, accessor, width, picks), .width = width};
    if (const float full = normalizationOf(accessor); full != 1.0F) {
      for (float& value : floats.values) value = std::max(value / full, -1.0F);
    }
    return floats;
  });
}

std::vector<std::uint32_t> readIndices(Document& document, const Json& index) {
  const Json& accessor = document.accessor(index);
  return within(formatted("accessor {}", index.count()), [&] {
    checkData(widthOf(accessor) == 1, "indices must be scalars");
    return readAccessor<std::uint32_t>(document, accessor, 1, {});
  });
}

}  // namespace myr::import::gltf
