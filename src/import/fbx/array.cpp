#include "import/fbx/array.h"

#include <zlib.h>

#include <limits>
#include <new>
#include <utility>

#include "import/text.h"

namespace myr::import::fbx {
namespace {

/// Inflates a piece at a time, so that doubles which become floats are never all held.
class Inflater {
 public:
  explicit Inflater(std::string_view deflated) {
    stream_.next_in = reinterpret_cast<const Bytef*>(deflated.data());
    stream_.avail_in = static_cast<uInt>(deflated.size());
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  Inflater(Inflater&&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  /// Fills all of `piece`, unless the stream ends first.
  std::string_view read(std::span<char> piece) {
    stream_.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream_.avail_out = static_cast<uInt>(piece.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    checkData(status == Z_STREAM_END || (status == Z_OK && stream_.avail_out == 0), "the array is corrupt");
    return {piece.data(), piece.size() - stream_.avail_out};
  }

 private:
  z_stream stream_{};
};

template <typename Scalar>
Scalar toScalar(double number) {
  if constexpr (std::is_integral_v<Scalar>) {
    checkData(number >= std::numeric_limits<Scalar>::min() && number <= std::numeric_limits<Scalar>::max(),
              "{} is out of range", number);
  }
  return static_cast<Scalar>(number);
}

template <typename Stored, typename Scalar>
void decodePacked(const Value& array, std::span<Scalar> numbers) {
  std::string_view data = array.bytes;
  const auto count = takeBinary<std::uint32_t>(data, array.form);
  const bool is_deflated = takeBinary<std::uint32_t>(data, array.form) != 0;
  takeBinary<std::uint32_t>(data, array.form);

  std::size_t done = 0;
  const auto convert = [&](std::string_view piece) {
    checkData(piece.size() / sizeof(Stored) <= count - done, "the array holds more than its {} numbers", count);
    while (piece.size() >= sizeof(Stored)) {
      numbers[done++] = toScalar<Scalar>(static_cast<double>(takeBinary<Stored>(piece, array.form)));
    }
  };
  if (is_deflated) {
    constexpr std::size_t kPieceNumbers = 1U << 14U;
    std::vector<char> buffer(std::min<std::size_t>(count, kPieceNumbers) * sizeof(Stored));
    Inflater inflater(data);
    for (std::string_view piece = inflater.read(buffer); !piece.empty(); piece = inflater.read(buffer)) convert(piece);
  } else {
    convert(data);
  }
  checkData(done == count, "the array declares {} numbers and holds {}", count, done);
}

}  // namespace

NumberList::NumberList(const Record& record) : record_(&record) {
  Value first = record.value(0);
  if (first.isArray()) {
    packed_ = first;
    size_ = takeBinary<std::uint32_t>(first.bytes, first.form);
    return;
  }
  // Text has an array as `*3 { a: 1,2,3 }`.
  const bool is_declared = first.type == Value::kWord && first.bytes.starts_with('*');
  if (is_declared) record_ = &record.child("a");
  for (Values values(*record_); values.next();) ++size_;
  const std::int64_t declared = is_declared ? parseInteger(first.bytes.substr(1)) : 0;
  checkData(std::cmp_less_equal(declared, size_), "the array declares {} numbers and holds {}", declared, size_);
}

template <typename Scalar>
void NumberList::decode(std::span<Scalar> numbers) const {
  if (numbers.empty()) return;
  switch (packed_.type) {
    case 'd':
      decodePacked<double>(packed_, numbers);
      break;
    case 'f':
      decodePacked<float>(packed_, numbers);
      break;
    case 'i':
      decodePacked<std::int32_t>(packed_, numbers);
      break;
    case 'l':
      decodePacked<std::int64_t>(packed_, numbers);
      break;
    case 'b':
    case 'c':
      decodePacked<std::uint8_t>(packed_, numbers);
      break;
    default:
      Values values(*record_);
      for (Scalar& number : numbers) number = toScalar<Scalar>(values.next().number());
  }
}

template void NumberList::decode(std::span<double>) const;
template void NumberList::decode(std::span<float>) const;
template void NumberList::decode(std::span<std::int32_t>) const;

}  // namespace myr::import::fbx
