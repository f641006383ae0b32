#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "format/plant.h"
#include "layout/plants.h"
#include "scene/records.h"

namespace myr::scene {

/// A mesh of foliage, as it is loaded.
struct PlantFacts {
  format::Plant shape;
  std::uint32_t color_texture = 0;  ///< Of its impostor.
  std::uint32_t shape_texture = 0;  ///< Of its impostor.
};

enum class Fall : std::uint8_t { kAuto, kTopple, kCrush };

/// As MyrSpecies.
struct SpeciesOptions {
  Fall fall = Fall::kAuto;
  float strength = 200.0F;
  float stiffness = 100.0F;
  float reach = 0.0F;  ///< 0 for half its crown.
  float stump = 0.06F;
  float frequency = 1.6F;
  float damping = 0.25F;
  float sway = 1.0F;
  bool still = false;
};

/// As MyrPlantStep, with the tree of its colliders.
struct StepInput {
  float seconds = 0.0F;
  glm::vec2 wind{0.0F};
  float gusts = 0.0F;
  std::vector<layout::Collider> colliders;
  std::vector<layout::ColliderNode> nodes;
};

struct PlantState {
  std::uint32_t fall = layout::kStanding;
  float seconds = 0.0F;
};

struct PlantEvent {
  layout::PlantEvent what{};
  std::uint64_t plant = 0;
  std::uint64_t frame = 0;
};

/// The species of meshes, the steps that wait for a frame, and what the CPU knows of each plant: whether it is broken,
/// from the events that it has heard and the states that it has set. Not thread-safe.
class Plants {
 public:
  /// `log` and `records` must outlive this.
  Plants(ChangeLog& log, Records& records) : log_(&log), records_(&records) {}

  /// These take a mesh's slot.
  void addMesh(std::uint32_t mesh, const PlantFacts& facts);
  void removeMesh(std::uint32_t mesh) { kinds_.erase(mesh); }
  void setSpecies(std::uint32_t mesh, const SpeciesOptions& options);
  /// Call once its atlas is on its way to the GPU.
  void allowImpostor(std::uint32_t mesh);
  /// Its record, or layout::kNoRecord.
  [[nodiscard]] std::uint32_t speciesOf(std::uint32_t mesh) const;

  /// Whether the GPU needs their states. Until then, every plant stands at rest.
  [[nodiscard]] bool isMoving() const { return is_moving_; }
  void step(const StepInput& input);

  /// These take an instance's index. Once there is room for one, setting its state allocates only if it breaks it.
  void makeRoomFor(std::uint32_t instance_extent, std::size_t count);
  void setState(std::uint32_t instance, const PlantState& state);
  void forget(std::uint32_t instance) { broken_.erase(instance); }
  [[nodiscard]] std::vector<std::pair<std::uint32_t, PlantState>> broken() const;

  /// Takes in an event of the frame that applied `batch`, and whose steps ended at `clock`.
  void applyEvent(const PlantEvent& event, std::uint32_t batch, double clock, std::size_t most_touches);
  void countLostTouches(std::uint64_t count) { lost_touches_ += count; }
  [[nodiscard]] std::uint64_t lostTouches() const { return lost_touches_; }
  std::vector<PlantEvent> takeEvents(std::size_t most);

  /// Notes the clock and the wind in the changes. Call just before they are taken.
  void endBatch();

 private:
  struct Kind {
    Records::Run records;
    PlantFacts facts;
  };
  struct Break {
    std::uint32_t fall = layout::kStanding;
    double clock = 0.0;
  };

  [[nodiscard]] const Kind& kindOf(std::uint32_t mesh) const;

  ChangeLog* log_;
  Records* records_;
  std::map<std::uint32_t, Kind> kinds_;
  bool is_moving_ = false;
  double clock_ = 0.0;  ///< The seconds of all steps.
  glm::dvec2 drift_{0.0};
  std::array<layout::Wind, 2> winds_{};
  std::vector<ChangePlace> state_changes_;  ///< By instance.
  std::map<std::uint32_t, Break> broken_;
  std::deque<PlantEvent> events_;
  std::size_t waiting_touches_ = 0;
  std::uint64_t lost_touches_ = 0;
};

}  // namespace myr::scene
