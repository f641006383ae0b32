#pragma once

#include <optional>
#include <unordered_map>

#include "host/virtual_renderer.h"
#include "plants/debris.h"
#include "plants/staging.h"

namespace app {

/// The user data of plants, by which a ray may pass through them all.
constexpr std::uint32_t kPlantTag = MYR_NONE;

/// What a game does around a renderer: it steps plants in the wind, sweeps colliders through them, and fires shots,
/// whose hits blast plants and knock pieces off buildings.
class World {
 public:
  static constexpr std::uint32_t kMostTracers = 64;
  /// How much room the renderer needs, beyond the scene's instances.
  static constexpr std::uint32_t kSpareInstances = Debris::kMostFragments + kMostTracers;

  /// What a shot does where it hits.
  struct Blast {
    float radius = 3.0F;
    float force = 5.0e5F;
  };

  /// A ball that is moved by hand.
  struct Pusher {
    glm::dvec3 from{0.0};  ///< Where the last step left it.
    glm::dvec3 to{0.0};
    float radius = 0.0F;
    float force = 0.0F;
  };

  /// All that is broken. It names no ids, so another world of the same scene can take it.
  struct Damage {
    std::vector<std::pair<std::size_t, MyrPlantState>> plants;  ///< With their places among the scene's instances.
    Debris::State debris;
  };

  /// True if any mesh is a plant, or is made of pieces. `asset` may be null.
  static bool appliesTo(const MyrAsset* asset);

  /// `renderer` has the scene of `contents`, from `asset`. The first two must outlive this.
  World(VirtualRenderer& renderer, const Contents& contents, const MyrAsset* asset, Staging staging);

  [[nodiscard]] bool hasPlants() const { return has_plants_; }
  /// True until all that was done by hand has come to rest.
  [[nodiscard]] bool isStirred() const { return stirred_seconds_ > 0.0 || !volleys_.empty(); }
  [[nodiscard]] const Wind& wind() const { return staging_.wind; }
  void setWind(const Wind& wind);

  /// Runs from the start to the cast's time, or else to `time`, with the same outcome from any camera: its shots are
  /// precise, and it waits for each. It submits frames.
  void replay(double time, std::optional<Cast>& cast);
  /// Keeps up with the cast, if that has moved on as its script says; otherwise lets `seconds` pass. Hits are taken as
  /// they come. Draw a frame after each call.
  void advance(double seconds, const std::optional<Cast>& cast);

  /// Holds a ball there in every step, until it is moved or stopped. It touches all on its way.
  void push(const glm::dvec3& center, float radius, float force);
  void stopPushing();
  [[nodiscard]] const std::optional<Pusher>& pusher() const { return pusher_; }
  /// The first thing on a ray that is not a plant. It submits a frame.
  std::optional<glm::dvec3> findGround(MyrRay ray);
  /// A precise shot, which becomes the `lastShot` once it has landed.
  void fire(const MyrRay& ray, const Blast& blast);
  [[nodiscard]] const std::optional<MyrHit>& lastShot() const { return last_shot_; }
  /// Its place among the scene's instances; none for a character's, or a fragment.
  [[nodiscard]] std::optional<std::size_t> indexOf(MyrInstanceId instance) const;

  [[nodiscard]] std::uint32_t countBrokenPlants() const;
  [[nodiscard]] std::size_t countLostPieces() const { return debris_.state().lost.size(); }
  [[nodiscard]] Damage damage() const;
  /// Mends all else.
  void restore(const Damage& damage);

 private:
  /// Shots whose hits are awaited.
  struct Volley {
    MyrQueryId query{};
    std::vector<MyrRay> rays;
    Blast blast;
    bool by_hand = false;
  };

  struct Tracer {
    MyrInstanceId instance{};
    std::uint64_t last_step = 0;
  };

  [[nodiscard]] bool followsScript(const std::optional<Cast>& cast) const;
  [[nodiscard]] std::vector<MyrPlantState> brokenPlants() const;
  void step(double seconds, std::vector<MyrCollider> colliders);
  void runFrame();
  void launch(Volley volley, bool precise);
  void takeResults();
  void strike(const MyrRay& ray, const MyrHit& hit, const Blast& blast);
  void trace(const glm::dvec3& from, const glm::dvec3& to);

  VirtualRenderer* renderer_;
  const Contents* contents_;
  Staging staging_;
  std::vector<MyrMeshInfo> meshes_;
  bool has_plants_;
  std::unordered_map<std::uint64_t, std::size_t> indices_;  ///< Of the scene's instances, by their ids.
  Debris debris_;

  double cast_time_ = 0.0;  ///< That the script has reached.
  double owed_steps_ = 0.0;
  double stirred_seconds_ = 0.0;
  std::uint64_t steps_ = 0;
  std::uint32_t waiting_steps_ = 0;  ///< For a frame.
  std::optional<Pusher> pusher_;
  std::vector<MyrCollider> blasts_;  ///< For the next step.
  std::vector<Volley> volleys_;
  std::deque<Tracer> tracers_;
  std::optional<MyrHit> last_shot_;
};

}  // namespace app
