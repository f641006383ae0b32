#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "import/fbx/records.h"
#include "import/job.h"

namespace myr::import::fbx {

/// The numbers of a record: an array in version 7, perhaps deflated, and a plain list in version 6.
class NumberList {
 public:
  /// `record` must outlive this.
  explicit NumberList(const Record& record);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// `numbers` has room for all. A Scalar is a double, a float or an int32_t.
  template <typename Scalar>
  void decode(std::span<Scalar> numbers) const;

 private:
  const Record* record_;
  Value packed_;  ///< The binary array, if it is one.
  std::size_t size_ = 0;
};

/// A record's numbers, as scalars or as vectors of them. A missing record has none.
template <typename T>
std::vector<T> readArray(ImportJob& job, const Record& record) {
  return within(std::string(record.name), [&] {
    const NumberList list(record);
    const auto decodeAs = [&]<typename Scalar>(Scalar) {
      constexpr std::size_t kWidth = sizeof(T) / sizeof(Scalar);  // NOLINT(bugprone-sizeof-expression): 1 for a scalar
      checkData(list.size() % kWidth == 0, "its {} numbers are not in groups of {}", list.size(), kWidth);
      job.unpack(list.size(), sizeof(Scalar));
      std::vector<T> values(list.size() / kWidth);
      list.decode(std::span(reinterpret_cast<Scalar*>(values.data()), list.size()));
      return values;
    };
    if constexpr (std::is_arithmetic_v<T>) {
      return decodeAs(T{});
    } else {
      return decodeAs(typename T::value_type{});
    }
  });
}

}  // namespace myr::import::fbx
