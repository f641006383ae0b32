// A livery that is read from JSON, changed in the garage, and written to the saved game.
#pragma once

#include <string>
#include <vector>

#include "game/play/content.h"

namespace game {

/// The first zone is the coat, and the second the trim.
struct Livery {
  /// One of the game's own files. Like the next, it throws on a mistake, and says where that is.
  static Livery load(const Content& content, const std::string& name);
  static Livery parse(const Content& content, const std::string& name, const std::string& json);

  [[nodiscard]] std::string toJson(const Content& content) const;
  /// The result points into this.
  [[nodiscard]] MyrLiveryDesc describe() const;

  std::vector<MyrZone> zones;
  std::vector<MyrDecal> decals;
};

/// A livery that the renderer has. It lasts as long as that.
class Paint {
 public:
  Paint(const Content& content, Livery livery);

  /// Repaints all who wear it.
  void set(Livery livery);

  [[nodiscard]] const Livery& livery() const { return livery_; }
  [[nodiscard]] MyrLiveryId id() const { return id_; }

 private:
  MyrRenderer* renderer_;
  Livery livery_;
  MyrLiveryId id_{};
};

}  // namespace game
