#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/slot_map.h"
#include "layout/paint.h"
#include "scene/records.h"
#include "scene/texture.h"

namespace myr::scene {

/// A livery as the GPU has it, and the textures that it names.
struct LiveryContents {
  std::vector<layout::Zone> zones;
  std::vector<layout::Decal> decals;
  std::uint32_t mask = 0;
  std::uint32_t mask_uv_set = 0;
  std::vector<SharedTexture> textures;
};

/// Textures and liveries by id, and what each instance wears. Not thread-safe.
class Paint {
 public:
  /// `records` must outlive this.
  explicit Paint(Records& records) : records_(&records) {}

  SlotMap<SharedTexture>& textures() { return textures_; }

  std::uint64_t addLivery(LiveryContents contents);
  void updateLivery(std::uint64_t id, LiveryContents contents);
  /// Instances that wear it keep it.
  void removeLivery(std::uint64_t id) { liveries_.erase(id); }

  /// These take an instance's index.
  void wear(std::uint32_t instance, std::uint64_t livery, const glm::dmat4& paint_from_grid);
  /// The second wears what the first does.
  void copy(std::uint32_t from, std::uint32_t to);
  void strip(std::uint32_t instance) { jobs_.erase(instance); }
  /// Its record, or layout::kNoRecord.
  [[nodiscard]] std::uint32_t paintJobOf(std::uint32_t instance) const;
  /// Null if it wears nothing.
  [[nodiscard]] const glm::dmat4* paintFromGrid(std::uint32_t instance) const;

 private:
  using Run = Records::Run;

  struct Livery {
    Run head;
    Run body;
    std::vector<SharedTexture> textures;
  };
  struct PaintJob {
    Run record;
    std::shared_ptr<const Livery> livery;
    glm::dmat4 paint_from_grid;
  };

  static std::uint32_t firstOf(const Run& run) { return Records::firstOf(run); }
  void fill(Livery& livery, LiveryContents contents);
  void wear(std::uint32_t instance, std::shared_ptr<const Livery> livery, const glm::dmat4& paint_from_grid);

  Records* records_;
  SlotMap<SharedTexture> textures_{"texture"};
  SlotMap<std::shared_ptr<Livery>> liveries_{"livery"};
  std::unordered_map<std::uint32_t, PaintJob> jobs_;
};

}  // namespace myr::scene
