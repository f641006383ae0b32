#pragma once

#include <myriad/paint.h>

#include <map>
#include <span>
#include <vector>

#include "animation/characters.h"
#include "paint/described_livery.h"
#include "paint/livery.h"
#include "paint/wearers.h"

namespace app {

/// The liveries that a scene wears in a renderer, and their textures. They stay on when this ends.
class Outfit {
 public:
  /// There is an instance for each of the wearers' parts, or a character for each wearer. All must outlive this.
  Outfit(MyrRenderer* renderer, std::span<const MyrInstanceId> instances, const Wearers& wearers,
         const Characters* characters = nullptr)
      : renderer_(renderer), instances_(instances), wearers_(&wearers), characters_(characters) {}

  [[nodiscard]] const std::vector<Livery>& liveries() const { return liveries_; }

  /// The wearers take these in turn; none strips the paint. If it fails, they keep what they had.
  void wear(std::vector<Livery> liveries);
  /// Repaints those who wear one of the liveries.
  void change(std::size_t index, Livery livery);

 private:
  DescribedLivery describe(const Livery& livery);
  MyrTextureId textureOf(const SharedArt& art, MyrImageKind kind);
  void destroy(std::span<const MyrLiveryId> ids) const;
  void dropUnusedTextures();

  MyrRenderer* renderer_;
  std::span<const MyrInstanceId> instances_;
  const Wearers* wearers_;
  const Characters* characters_;
  std::vector<Livery> liveries_;
  std::vector<MyrLiveryId> ids_;
  std::map<SharedArt, std::map<MyrImageKind, MyrTextureId>> textures_;
};

}  // namespace app
