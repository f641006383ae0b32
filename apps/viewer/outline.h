#pragma once

#include <myriad/asset.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/casting.h"
#include "common/shadows.h"

namespace app::viewer {

/// The tree of a scene, depth first, so that all below an entry follows it. A model's entries are its nodes. A scene
/// with a directed cast has its actors with their slots, and then its scenery.
class Outline {
 public:
  enum class Kind : std::uint8_t { kGroup, kMesh, kCamera, kLight };

  struct Entry {
    std::string name;  ///< Printable, and never empty.
    Kind kind = Kind::kGroup;
    std::uint32_t parent = MYR_NONE;
    std::uint32_t depth = 0;
    std::uint32_t end = 0;        ///< The first entry after it that is not below it.
    std::uint64_t triangles = 0;  ///< With all below it. Those of a slot's part are not counted.
    Bounds bounds;                ///< Around its instance and those below it, but not around what a cast poses.
  };

  /// `asset` is null for a page source.
  Outline(const MyrAsset* asset, const Contents& contents, const std::optional<Cast>& cast);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  [[nodiscard]] const Entry& operator[](std::uint32_t entry) const { return entries_[entry]; }
  /// For each of the contents' instances.
  [[nodiscard]] std::span<const std::uint32_t> ofInstances() const { return of_instances_; }
  /// For a node of the part that an actor has in a slot.
  [[nodiscard]] std::uint32_t ofAttachment(std::size_t actor, std::size_t slot, std::uint32_t node) const;

  /// Those whose names hold `words`, in either case.
  [[nodiscard]] std::vector<std::uint32_t> search(std::string_view words) const;

 private:
  std::uint32_t add(std::string name, Kind kind, std::uint32_t parent);
  void addNodes(const MyrAsset* asset, bool posed);
  void addActors(const Cast& cast);
  void addScenery(const MyrAsset* asset, const Contents& contents, std::uint32_t parent);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> of_instances_;
  std::vector<std::uint32_t> of_nodes_;
  std::vector<std::uint32_t> of_actors_;  ///< Empty unless the cast is directed.
};

[[nodiscard]] inline bool isEmpty(const Bounds& bounds) { return bounds.min.x > bounds.max.x; }
/// Adds the box of a mesh, wherever that is placed.
void addBox(Bounds& bounds, const MyrMeshInfo& mesh, const glm::dmat4& world_from_mesh);
void addBox(Bounds& bounds, const Bounds& more);

/// The name, or else what it is and its number.
std::string nameOr(const char* name, std::string_view kind, std::size_t index);

}  // namespace app::viewer
