// Bolts in flight. In each step, each is one ray along the stretch that it flew, and all go to the GPU as one query.
// The hits come back when that frame is complete, so nothing waits.
#pragma once

#include <myriad/rays.h>

#include <deque>

#include "game/common/layers.h"
#include "game/common/scene.h"
#include "game/play/content.h"
#include "game/play/parts.h"

namespace game {

struct Impact {
  glm::vec3 position;
  glm::vec3 direction;
  uint64_t tag;  ///< Of what was hit.
  Gun gun;
};

class Shots {
 public:
  static constexpr float kRange = 220.0F;

  explicit Shots(const Content& content) : content_(&content) { ranges_.fill(kRange); }

  /// It passes through all that is not in `layers`.
  void fire(const Mesh& mesh, const glm::vec3& from, const glm::vec3& way, const Gun& gun, uint32_t layers,
            const glm::vec3& color);
  /// Asks how far a shot along a pilot's line of sight would get, and returns the latest answer.
  float findRange(uint32_t pilot, const glm::vec3& from, const glm::vec3& way);

  /// The bolts in flight hit nothing more, and are gone after the next step.
  void cancel() {
    for (Bolt& bolt : bolts_) bolt.range_left = 0.0F;
  }

  std::vector<Impact> step(float seconds);
  void addGlows(std::vector<Glow>& glows) const;

 private:
  struct Bolt {
    uint64_t number;
    MyrInstanceId instance;
    glm::vec3 position;
    glm::vec3 way;
    Gun gun;
    uint32_t layers;
    glm::vec3 color;
    float range_left = kRange;
  };

  struct Query {
    MyrQueryId id;
    std::vector<uint64_t> askers;  ///< For each ray: a pilot, or the number of a bolt.
  };

  void addRay(uint64_t asker, const glm::vec3& from, const glm::vec3& to, uint32_t layers);
  std::vector<Impact> takeHits();

  const Content* content_;
  std::vector<Bolt> bolts_;
  uint64_t next_number_ = kMostPilots;
  std::array<float, kMostPilots> ranges_{};
  std::vector<MyrRay> rays_;      ///< For the coming query.
  std::vector<uint64_t> askers_;  ///< Who asked for each of `rays_`.
  std::deque<Query> queries_;
};

}  // namespace game
