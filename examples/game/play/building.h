// One instance of a mesh that is made of pieces. Myriad shows and hides them; this says which stand.
#pragma once

#include "game/play/effects.h"

namespace game {

class Building {
 public:
  Building(const Content& content, const Library& library, const Mesh& mesh, const glm::mat4& transform, uint32_t tag);

  /// Knocks off the pieces within a sphere, and returns how many there were.
  uint32_t knockDown(Effects& effects, const glm::vec3& position, float radius, const glm::vec3& velocity);
  /// Drops a few of the pieces that nothing joins to the ground any more, the lowest first.
  void crumble(Effects& effects);

  /// For each piece.
  [[nodiscard]] const std::vector<bool>& lost() const { return lost_; }
  void restore(const std::vector<bool>& lost);

 private:
  struct Piece {
    glm::vec3 low;  ///< Its bounds, in the mesh.
    glm::vec3 high;
    std::vector<uint32_t> neighbours;
  };

  void detach(Effects& effects, uint32_t piece, const glm::vec3& velocity);
  void findUnsupported();

  MyrRenderer* renderer_;
  glm::mat4 transform_;
  MyrInstanceId instance_;
  std::vector<Piece> pieces_;
  std::vector<bool> lost_;
  std::vector<uint32_t> unsupported_;  ///< The lowest is last.
};

}  // namespace game
