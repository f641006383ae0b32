// Cuts the proxy of one subject down, for ever larger pixels.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "builder/box_tree.h"
#include "builder/nearest_triangle.h"
#include "builder/proxy/painter.h"
#include "builder/surface.h"

namespace myr::builder::proxy {

class Sculptor {
 public:
  /// `start` is a level of the subject, and `source` the surface of its whole mesh. `source` must outlive this.
  /// A face must save `worth` of the loss, and no step puts the coverage out by more than the share `miscoverage`.
  Sculptor(Subject subject, const Patch& start, const Surface& source, float worth, float miscoverage);
  Sculptor(Sculptor&&) = delete;

  [[nodiscard]] std::size_t triangleCount() const { return left_; }
  /// Removes the faces that are not worth their cost at pixels of `pixel` grid steps, which may only rise from call to
  /// call. Returns how far the proxy is from the subject, both ways, if that is more.
  float cutFor(float pixel);
  /// Cuts again, as if faces cost `pressure` times as much. Small parts go, and those that are left grow in their
  /// place.
  void squeeze(float pressure);
  /// What it covers after a cut, and what the subject does, in square grid steps.
  [[nodiscard]] glm::vec2 coverages() const;
  /// Its faces after a cut.
  [[nodiscard]] std::vector<Face> paintFaces();

 private:
  using Indices = std::vector<std::uint32_t>;

  struct Piece {
    std::array<std::uint32_t, 3> points{};
    Indices landmarks;       ///< That it stands for.
    std::uint32_t hint = 0;  ///< A triangle of the source that is near.
    bool is_left = true;
  };

  struct Point {
    glm::vec3 position{0.0F};
    Indices fan;
    float cost = 0.0F;       ///< For each face that would go with it, as last weighed.
    bool is_fitted = false;  ///< Since its fan last changed.
  };

  /// Two points, or one, that become one at `position`.
  struct Move {
    std::uint32_t from;
    std::uint32_t to;
    glm::vec3 position;
  };

  [[nodiscard]] Triangle triangleOf(std::uint32_t face) const;
  [[nodiscard]] Indices neighboursOf(std::uint32_t point) const;
  [[nodiscard]] glm::vec3 roundMove(const glm::vec3& from, const glm::vec3& to) const;
  /// Vertex::deformation of the piece that a face of this shape would go with.
  [[nodiscard]] std::uint32_t deformationOf(const Triangle& triangle) const;
  [[nodiscard]] Edit editFor(const Move& move) const;

  void lookAgain(float pixel);
  float assignLandmarks();
  void refinishFaces(float coverage_weight);

  bool cutAndFit();
  void removeFaces(float worth);
  [[nodiscard]] bool mayGo(std::uint32_t face) const;
  bool contractEdges(float worth);
  [[nodiscard]] std::vector<Move> contractionsOf(std::uint32_t point) const;
  [[nodiscard]] Move keepingVolume(const Move& move) const;
  void weldRims();
  void fitPoints();
  void fitPoint(std::uint32_t point);
  void regrow();
  void growPoint(std::uint32_t point, float share, float worth);

  /// These two take what was weighed last. They return false, and change nothing, if the proxy would stray from the
  /// subject.
  bool take(const Move& move);
  bool take(const Edit& edit);
  [[nodiscard]] std::uint32_t findHeir(const glm::vec3& landmark, const Edit& edit) const;

  Subject subject_;
  std::optional<NearestTriangle> nearest_;  ///< Of the subject, if it is made of pieces.
  const Surface* source_;
  float worth_;
  float miscoverage_;
  std::vector<Point> points_;
  /// These three are for each face that it started with.
  std::vector<Piece> pieces_;
  std::vector<Face> faces_;
  std::vector<Finish> finishes_;
  std::size_t left_;

  std::unique_ptr<Outside> outside_;
  std::unique_ptr<Likeness> likeness_;
  BoxTree tree_;  ///< Of the faces, as they were a while ago.
  float pixel_ = 0.0F;
  bool is_loose_ = false;  ///< Landmarks may be further off, while it is squeezed hard.
  std::size_t turn_ = 0;   ///< Counts the random ways that were tried.
};

}  // namespace myr::builder::proxy
