// The block of a cluster that layout/deformation.h describes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/deformation.h"
#include "format/streams.h"

namespace myr::format {

/// Appends the block for a cluster's vertices, in their final order.
void writeDeformations(std::span<const Deformation> vertices, Words& words);

/// A block whose streams are checked to lie where it says, and inside the page.
class DeformationReader {
 public:
  /// Takes the block from `page`.
  DeformationReader(StreamTaker& page, std::uint32_t vertex_count);

  /// Fails unless every bone, place, weight and target is in range, for a mesh with this many bones and targets.
  void validate(std::size_t mesh_bones, std::size_t mesh_targets) const;
  /// It must be valid.
  [[nodiscard]] std::vector<Deformation> decode() const;

 private:
  struct Target {
    std::uint32_t index;
    WordSpan positions;
    WordSpan normals;
  };

  [[nodiscard]] std::uint16_t bone(std::uint32_t place) const;
  /// Reads, and checks, those of the next vertex.
  [[nodiscard]] std::array<Influence, layout::kMaxInfluences> readInfluences(BitReader& reader) const;

  std::uint32_t vertex_count_;
  std::uint32_t counts_ = 0;
  WordSpan bones_;
  WordSpan influences_;
  std::vector<Target> targets_;
};

}  // namespace myr::format
