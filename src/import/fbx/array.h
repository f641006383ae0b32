#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace myr::import::fbx {

/// An array of version 7, as it lies in the file.
struct Array {
  std::string_view data;
  std::uint32_t count = 0;  ///< As the file declares it.
  char type = 0;            ///< The letter of the binary form, or 0 for text.
  bool deflated = false;

  /// Fails unless it holds `count` numbers. The caller must have allowed for so many.
  [[nodiscard]] std::vector<double> decode() const;
};

}  // namespace myr::import::fbx
