#pragma once

#include <myriad/contents.h>

#include <map>
#include <utility>
#include <vector>

namespace app {

/// One of a model's materials, for triangles whose instance's scale has gone into their positions.
struct ScaledMaterial {
  auto operator<=>(const ScaledMaterial&) const = default;

  std::uint32_t material = 0;
  float scale = 1.0F;  ///< Multiplies its thickness, which is in the mesh's lengths, and that of its variants.
};

/// Numbers them, after the model's own.
class ScaledMaterials {
 public:
  explicit ScaledMaterials(const MyrContents* model);

  /// That of the model's own, where scale changes nothing. Scales within about 1% of each other share one.
  std::uint32_t numberOf(std::uint32_t material, float scale);
  [[nodiscard]] const std::vector<ScaledMaterial>& all() const { return all_; }

 private:
  std::vector<bool> may_be_thick_;
  std::map<std::pair<std::uint32_t, float>, std::uint32_t> numbers_;  ///< By material, and step of scale.
  std::vector<ScaledMaterial> all_;
};

}  // namespace app
