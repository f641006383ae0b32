#pragma once

#include <myriad/paint.h>

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "core/math.h"

namespace myr::livery {

/// An image or a shape, as a livery's text names it.
struct ArtName {
  auto operator<=>(const ArtName&) const = default;

  std::string text;
  bool is_shape = false;
  MyrImageKind kind = MYR_IMAGE_COLOR;
};

struct Art {
  ArtName name;
  MyrTextureId texture{};
  float aspect = 0.0F;  ///< Width over height; zero if that is unknown.
};

inline float aspectOf(glm::uvec2 size) { return static_cast<float>(size.x) / static_cast<float>(size.y); }

/// What the names in liveries stand for. Nothing in it moves or leaves.
class ArtSet {
 public:
  /// Called once for each piece of art, which has its number from 1 as its texture, and an aspect if it is a shape. It
  /// may replace both, or fail.
  using Load = std::function<void(Art&)>;

  explicit ArtSet(Load load = {}) : load_(std::move(load)) {}

  [[nodiscard]] const std::deque<Art>& all() const { return art_; }
  /// Null if the texture is not the set's.
  [[nodiscard]] const Art* find(MyrTextureId texture) const;

  const Art& add(const ArtName& name);
  /// A copy of a material's name, which lasts as long as the set.
  const char* keep(std::string material) { return materials_.insert(std::move(material)).first->c_str(); }

 private:
  Load load_;
  std::deque<Art> art_;
  std::map<ArtName, std::size_t> by_name_;
  std::set<std::string> materials_;
};

}  // namespace myr::livery
