#pragma once

#include <myriad/contents.h>

#include <glm/glm.hpp>

#include <cstddef>
#include <span>
#include <vector>

#include "common/json.h"

namespace app {

/// The nodes of a glTF that is being written. Each has a translation, a rotation and a scale, as glTF allows no shear.
class GlbNodes {
 public:
  /// Where one of the asset's nodes went. They are one node, unless it shears.
  struct Place {
    std::size_t outer = 0;  ///< That clips move.
    std::size_t inner = 0;  ///< That has its name, its children and all else.
  };

  /// Adds the next of the asset's nodes, without what it shows. If a clip moves it, its parts are kept as they are.
  void add(const MyrNode& node, bool is_moved);
  /// Adds a node that the asset lacks, and returns its index.
  std::size_t addChild(std::size_t parent, const char* name, const glm::dvec3& translation);
  /// Puts one node over all the roots, unless these nodes have a root in common already.
  void giveOneRoot(std::span<const std::size_t> nodes);

  [[nodiscard]] const Place& placeOf(std::uint32_t node) const { return places_[node]; }
  /// To set more of its keys.
  Json& operator[](std::size_t index) { return nodes_[index].json; }

  /// Sets the nodes in the document, and their scene.
  void describe(Json& document) const;

 private:
  static constexpr std::size_t kNoParent = SIZE_MAX;

  struct Node {
    Json json;
    std::size_t root = 0;
    std::vector<std::size_t> children;
  };

  std::size_t addNode(std::size_t parent, Json json);
  /// As one node, or as two if it shears.
  Place addTransform(std::size_t parent, const glm::dmat3& linear, const glm::dvec3& translation);

  std::vector<Node> nodes_;
  std::vector<std::size_t> roots_;
  std::vector<Place> places_;
};

}  // namespace app
