#pragma once

#include <myriad/livery_file.h>

#include <list>
#include <map>

#include "scene/renderer.h"

namespace myr::godot {

/// A MyriadLivery in the renderer.
class Livery {
 public:
  /// It starts with no paint.
  explicit Livery(MyrRenderer* renderer);

  [[nodiscard]] MyrLiveryId id() const { return livery_.id(); }

  /// Reads the properties of the resource, and repaints all who wear it. If it throws, they stay as they were.
  void update(const Variant& resource);
  /// Makes the next update read the images of its textures again.
  void forgetTextures() { textures_.clear(); }

 private:
  using Texture = Owned<MyrTextureId, myrDestroyTexture>;
  /// By the id of the Texture2D, and its kind. A drag in the inspector thus sends no image again.
  using Textures = std::map<std::pair<std::uint64_t, MyrImageKind>, std::shared_ptr<const Texture>>;

  /// What one update needs.
  struct Reading {
    std::list<std::string> names;
    Textures textures;
  };

  MyrZone readZone(const Variant& zone, Reading& reading);
  MyrDecal readDecal(const Variant& decal, Reading& reading);
  /// The texture, if there is one, or else the built-in shape of that name.
  MyrTextureId readArt(const Variant& texture, const Variant& shape, Reading& reading);
  MyrTextureId readTexture(const Variant& texture, MyrImageKind kind, Reading& reading);

  Owned<MyrLiveryId, myrDestroyLivery> livery_;
  myriad::ArtSet shapes_;
  Textures textures_;
};

}  // namespace myr::godot
