#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "import/classic_maps.h"
#include "import/fbx/surface.h"

namespace myr::import::fbx {

/// Adds materials to the job's scene, with their images, as polygons are found to wear them.
class Materials {
 public:
  /// `document` must outlive this.
  explicit Materials(const Document& document);

  /// The scene's material for each of `slots`, on a model whose mesh has sets of UVs of these names.
  std::vector<std::uint32_t> use(const Object& model, std::span<const Slots> slots,
                                 std::span<const std::string_view> uv_names);

 private:
  /// The members of ClassicMaps.
  static constexpr std::size_t kRoles = 7;
  using Textures = std::array<const Object*, kRoles>;

  /// A material of the file may become several of ours: its meshes choose its sets of UVs, and in version 6 its maps.
  struct Variant {
    const Object* material = nullptr;
    Textures textures{};
    std::array<std::uint8_t, kRoles> uv_sets{};

    auto operator<=>(const Variant&) const = default;
  };

  const Textures& texturesOf(const Object* material);
  void assign(const Link& link, Textures& textures) const;
  std::uint32_t add(const Variant& variant);
  ClassicMap readMap(const Object& texture);
  ByteSpan contentOf(const Object& video);

  const Document* document_;
  ImageLibrary images_;
  std::map<std::string_view, const Object*> videos_;  ///< By path: of several that name one file, only one holds it.
  std::set<const Object*> namesakes_;                 ///< Videos that hold another file than the first of their name.
  std::map<const Object*, Bytes> joined_;             ///< What videos hold in pieces, or as text.
  std::map<const Object*, Textures> textures_;
  std::map<Variant, std::uint32_t> numbers_;
};

}  // namespace myr::import::fbx
