#include "import/fbx/array.h"

#include <zlib.h>

#include <span>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

template <typename Stored>
std::vector<double> decodeBinary(const Array& array) {
  std::vector<Stored> stored(array.count);
  const std::size_t size = std::span(stored).size_bytes();
  if (array.deflated) {
    auto inflated = static_cast<uLongf>(size);
    const int status = uncompress(reinterpret_cast<Bytef*>(stored.data()), &inflated,
                                  reinterpret_cast<const Bytef*>(array.data.data()), array.data.size());
    checkData(status == Z_OK && inflated == size, "an array is corrupt, or does not hold its {} numbers", array.count);
  } else {
    checkData(array.data.size() == size, "an array does not hold its {} numbers", array.count);
    array.data.copy(reinterpret_cast<char*>(stored.data()), size);
  }
  return {stored.begin(), stored.end()};
}

/// As in "{ a: 1,2,3".
std::vector<double> decodeText(const Array& array) {
  constexpr std::string_view kGaps = " \t\r\n,";
  std::vector<double> numbers;
  std::size_t begin = array.data.find_first_not_of(kGaps, array.data.find(':') + 1);
  while (begin != std::string_view::npos) {
    const std::size_t end = array.data.find_first_of(kGaps, begin);
    numbers.push_back(parseNumber(array.data.substr(begin, end - begin)));
    begin = array.data.find_first_not_of(kGaps, end);
  }
  checkData(numbers.size() >= array.count, "an array declares {} numbers and holds {}", array.count, numbers.size());
  return numbers;
}

}  // namespace

std::vector<double> Array::decode() const {
  if (count == 0) return {};
  if (type == 'd') return decodeBinary<double>(*this);
  if (type == 'f') return decodeBinary<float>(*this);
  if (type == 'i') return decodeBinary<std::int32_t>(*this);
  if (type == 'l') return decodeBinary<std::int64_t>(*this);
  return type == 0 ? decodeText(*this) : decodeBinary<std::uint8_t>(*this);
}

}  // namespace myr::import::fbx
