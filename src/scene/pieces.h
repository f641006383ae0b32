#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "format/hierarchy.h"
#include "scene/records.h"

namespace myr::scene {

/// Which pieces each instance has lost. Not thread-safe.
class Pieces {
 public:
  /// `records` must outlive this.
  explicit Pieces(Records& records) : records_(&records) {}

  /// These take an instance's index, and its mesh's bones. A piece that is none of those has nothing to hide.
  void hide(std::uint32_t instance, std::span<const format::Bone> bones, std::uint32_t piece, bool hidden);
  void showOnly(std::uint32_t instance, std::span<const format::Bone> bones, std::uint32_t piece);
  void forget(std::uint32_t instance) { losses_.erase(instance); }
  /// Its first, or layout::kNoRecord if it is whole.
  [[nodiscard]] std::uint32_t recordOf(std::uint32_t instance) const;

 private:
  struct Loss {
    Records::Run records;
    std::vector<bool> hidden;  ///< By bone.
  };

  void set(std::uint32_t instance, std::span<const format::Bone> bones, std::vector<bool> hidden);

  Records* records_;
  std::unordered_map<std::uint32_t, Loss> losses_;
};

}  // namespace myr::scene
