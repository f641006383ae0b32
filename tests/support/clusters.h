#pragma once

#include "format/page.h"
#include "support/shapes.h"

namespace test {

/// A page of clusters with every attribute, whose counts, widths and connections are random over their whole range.
struct RandomGroup {
  /// With `deforms`, its vertices also have random influences and morphs.
  explicit RandomGroup(std::uint64_t seed, bool deforms = false);

  /// Checks words as this group's page.
  [[nodiscard]] myr::format::Page open(std::vector<std::uint32_t> page) const;

  myr::format::Hierarchy mesh;  ///< Only what a page is checked against.
  std::vector<myr::format::Cluster> clusters;
  std::vector<std::uint32_t> words;
};

}  // namespace test
