// The characters of a scene and what they are doing, apart from any renderer.
#pragma once

#include <myriad/animation.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/contents.h"

namespace app {

/// What a cast is asked to show.
struct Playback {
  bool operator==(const Playback&) const = default;

  std::uint32_t clip = MYR_NONE;  ///< With none, actors stand at rest, or do what their director says.
  std::uint32_t second_clip = MYR_NONE;
  float blend = 0.0F;  ///< From 0 to 1, toward the second clip.
  double time = 0.0;   ///< Seconds. Past its end, a clip starts again.
};

/// Some of a model's meshes, which fill one slot of an actor.
struct Part {
  std::string name;
  std::vector<std::uint32_t> nodes;  ///< None for all.
  std::shared_ptr<const MyrFit> fit;
  std::vector<MyrAttachment> attachments;  ///< These point into the fit.
};

/// The parts that can take each other's place.
struct Slot {
  std::string name;
  std::vector<Part> parts;
};

struct Actor {
  /// It points into this.
  [[nodiscard]] MyrAnimationDesc animation() const;

  std::vector<std::uint32_t> parts;  ///< One of each slot's.
  MyrTransform world_from_character = toTransform(glm::dmat4(1.0));
  std::vector<MyrLayer> layers;
  std::vector<MyrLookAt> look_ats;
  std::vector<MyrReach> reaches;
};

/// The user data of an actor's instances, by which its own shots pass through it.
constexpr std::uint32_t tagOfActor(std::size_t actor) { return static_cast<std::uint32_t>(actor + 1); }

/// Actors who share a skeleton and a library of parts.
class Cast {
 public:
  /// Sets an actor's transform and animation. It is called for many actors at once.
  using Director = std::function<void(const Playback& playback, std::size_t index, Actor& actor)>;

  /// The skeleton is the nodes of `rig`, and parts come from `model`, which must outlive this.
  Cast(const MyrContents* rig, const MyrContents* model, Director director = {});

  [[nodiscard]] const MyrContents* model() const { return model_; }
  [[nodiscard]] const MyrSkeleton* skeleton() const { return skeleton_.get(); }
  [[nodiscard]] const std::vector<MyrClipInfo>& clips() const { return clips_; }
  /// For each clip: its name, or else its number.
  [[nodiscard]] std::vector<std::string> clipNames() const;
  [[nodiscard]] const Playback& playback() const { return playback_; }
  [[nodiscard]] bool isDirected() const { return director_ != nullptr; }
  /// True if time changes what it shows.
  [[nodiscard]] bool isAnimated() const;
  /// None unless there are actors to share out.
  [[nodiscard]] MyrWorkers* workers() const { return workers_.get(); }
  [[nodiscard]] const Part& partOf(const Actor& actor, std::size_t slot) const {
    return slots[slot].parts[actor.parts[slot]];
  }

  /// For a node of one of the parts that it has.
  [[nodiscard]] const MyrAttachment& attachmentOf(const Actor& actor, std::uint32_t node) const;

  [[nodiscard]] Part fit(std::string name, std::vector<std::uint32_t> nodes) const;
  void play(const Playback& playback);
  /// Calls `work` with the index of each actor, on many threads at once.
  void forEachActor(const std::function<void(std::uint32_t)>& work) const;

  std::vector<Slot> slots;
  std::vector<Actor> actors;
  glm::vec3 rest_min{0.0F};  ///< About an actor at rest, in its own space.
  glm::vec3 rest_max{0.0F};

 private:
  void playClips(Actor& actor) const;

  const MyrContents* model_;
  std::shared_ptr<const MyrSkeleton> skeleton_;
  std::shared_ptr<MyrWorkers> workers_;
  std::vector<MyrClipInfo> clips_;
  Director director_;
  Playback playback_;
};

}  // namespace app
