#pragma once

#include <string>
#include <vector>

#include "paint/livery.h"
#include "paint/wearers.h"

namespace app {

/// Makes up liveries: a patterned, worn coat, accents on some materials, eight decals, and now and then a finish.
class RandomLiveries {
 public:
  explicit RandomLiveries(const Contents& contents);

  /// The same for the same seed, on every machine.
  [[nodiscard]] Livery make(std::uint32_t seed, const Wearer& wearer) const;
  /// From seeds 0 to `count`, each fitted to the first to wear it. There are none if there is nobody to wear them.
  [[nodiscard]] std::vector<Livery> make(std::uint32_t count, const Wearers& wearers) const;

 private:
  std::vector<std::string> materials_;  ///< That may take an accent.
  std::vector<SharedArt> shapes_;       ///< All liveries share these, so that they need few textures.
  std::vector<SharedArt> numbers_;
};

}  // namespace app
