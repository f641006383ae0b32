#pragma once

#include <myriad/paint.h>

#include <functional>
#include <vector>

#include "paint/livery.h"

namespace app {

/// The caller ends it, with myrDestroyTexture.
MyrTextureId createTexture(MyrRenderer* renderer, const Art& art, MyrImageKind kind);

/// A livery in the API's terms. It points into that livery.
class DescribedLivery {
 public:
  using TextureOf = std::function<MyrTextureId(const SharedArt&, MyrImageKind)>;

  DescribedLivery(const Livery& livery, const TextureOf& texture_of);
  DescribedLivery(DescribedLivery&&) = delete;

  [[nodiscard]] const MyrLiveryDesc* get() const { return &desc_; }

 private:
  std::vector<MyrZone> zones_;
  std::vector<MyrDecal> decals_;
  MyrLiveryDesc desc_{};
};

}  // namespace app
