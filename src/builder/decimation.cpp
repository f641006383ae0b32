// A quadric is a mean, weighted by area. So on a model of many parts it lets a small one go however far that is from
// the rest, and wrecks the large ones for a count that the small ones cannot meet. Here each triangle holds the samples
// that it stands for, and a step is taken only if all of them still have a triangle within the error, and the new
// triangles lie within that of the source: Klein, Liebich and Strasser, "Mesh Reduction with Error Control" (1996). It
// is several times slower, and its mean distance is larger.
#include "builder/decimation.h"

#include <algorithm>
#include <map>

#include "builder/nearest_triangle.h"
#include "builder/samples.h"

namespace myr::builder {
namespace {

constexpr float kDecimationStep = 1.2F;
/// The share of the triangles that may be left rises by this at each error tried, up to the next.
constexpr double kDecimationShareStep = 0.04;
constexpr double kDecimationStalled = 0.8;
/// In errors.
constexpr float kSampleSpacing = 1.5F;
/// Of the edges at a point, the most that are tried.
constexpr std::size_t kMostTries = 3;
/// A point with more triangles is left alone, which bounds the cost of a step.
constexpr std::size_t kMostInFan = 32;
/// The most faces that are tried for a sample, beyond those at its own step.
constexpr std::size_t kMostStrangers = 96;
/// An edge counts as leaving its surface by this share of its length, so that of two flat ones the shorter goes first.
constexpr float kLengthShare = 0.05F;
/// The cosine by which a step may turn a triangle.
constexpr float kMostTurn = 0.1F;
/// The factor by which it may enlarge its triangles.
constexpr float kMostAreaGain = 1.1F;

using Indices = std::vector<std::uint32_t>;

class Decimator {
 public:
  explicit Decimator(const DecimationJob& job)
      : job_(&job),
        vertices_(job.patch->vertices),
        point_of_(findPoints(job.mesh->drift->deformations().partedPositions(vertices_))),
        points_(vertices_.size()),
        faces_(job.patch->triangleCount()),
        charts_(findCharts(*job.patch)),
        left_(faces_.size()),
        edge_(job.patch->meanEdge()),
        spacing_(std::max(kSampleSpacing * job.least_error, edge_ / 2.0F)) {
    const std::vector<std::uint32_t> pieces = findPieces(point_of_, job.patch->indices);
    pieces_.resize(std::ranges::max(pieces) + std::size_t{1});
    for (std::uint32_t i = 0; i < faces_.size(); ++i) {
      Face& face = faces_[i];
      std::copy_n(&job.patch->indices[std::size_t{3} * i], 3, face.corners.begin());
      face.shape = shapeOf(cornersOf(face), i);
      for (const std::uint32_t corner : face.corners) points_[point_of_[corner]].fan.push_back(i);
      pieces_[pieces[face.corners[0]]].push_back(i);
    }
    holdPoints();
    takeSamples();
  }

  [[nodiscard]] std::size_t triangleCount() const { return left_; }

  void removeWithin(float error) {
    error_ = error;
    tree_ = BoxTree(faces_.size(), [&](std::uint32_t i) { return boxOf(faces_[i].shape.triangle()); });
    for (Indices& piece : pieces_) tryRemoving(piece);
    while (sweep()) {
    }
  }

  /// Corners stay on the source, so a convex shape has shrunk, and their shading is that of one point.
  Patch fit() && {
    for (std::uint32_t point = 0; point < points_.size(); ++point) tryCentring(point);
    Patch patch{.vertices = vertices_};
    for (const Face& face : faces_) {
      if (!face.is_left) continue;
      for (const std::uint32_t sample : face.samples)
        samples_[sample].triangle = static_cast<std::uint32_t>(patch.triangleCount());
      patch.indices.insert(patch.indices.end(), face.corners.begin(), face.corners.end());
    }
    fitShading(patch, samples_, patch.findAmong(job_->locked), job_->mesh->attributes);
    patch.tidy();
    return patch;
  }

 private:
  struct Face {
    std::array<std::uint32_t, 3> corners{};
    StandIn shape;
    Indices samples;
    std::uint32_t hint = 0;  ///< A triangle of the source that is near.
    bool is_left = true;
  };

  struct Point {
    Indices fan;
    Indices abutments;     ///< Whose triangles it is on, in order.
    glm::vec3 side{0.0F};  ///< As PartedPatch::facings, of its other triangles.
    bool is_locked = false;
    float blocked = 0.0F;  ///< No edge of it can collapse within less, until its fan changes.

    /// The two outlines of a thin one stay apart too.
    [[nodiscard]] bool staysOnAbutmentsAt(const Point& other) const {
      return abutments.empty() ||
             (std::ranges::includes(other.abutments, abutments) && (side == glm::vec3(0.0F) || side == other.side));
    }
  };

  /// What takes the place of some faces.
  struct Step {
    struct Change {
      std::uint32_t face;
      std::array<std::uint32_t, 3> corners;
      StandIn shape;
    };

    Indices faces;
    std::vector<Change> changes;                                 ///< Those of the faces that are left.
    Indices beside;                                              ///< Others, that are likely to take their samples.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> heirs;  ///< Each sample, and its new face.
  };

  [[nodiscard]] Corners cornersOf(const auto& face) const {
    return {&vertices_[face.corners[0]], &vertices_[face.corners[1]], &vertices_[face.corners[2]]};
  }
  [[nodiscard]] StandIn shapeOf(const Corners& corners, std::uint32_t face) const {
    return {corners, charts_[face], job_->mesh->colors->on(corners, spacing_)};
  }
  /// The vertex that a face has at a point, or kNone.
  [[nodiscard]] std::uint32_t cornerAt(const auto& face, std::uint32_t point) const {
    const auto found = std::ranges::find(face.corners, point, [&](std::uint32_t each) { return point_of_[each]; });
    return found == face.corners.end() ? kNone : *found;
  }
  [[nodiscard]] const glm::vec3& positionAt(std::uint32_t point) const {
    return vertices_[cornerAt(faces_[points_[point].fan.front()], point)].position;
  }

  void holdPoints() {
    std::vector<glm::vec3> locked(job_->locked.begin(), job_->locked.end());
    if (const std::optional<PartedPatch> parted = partAbutments(*job_->patch, job_->mesh->abutments)) {
      locked.insert(locked.end(), parted->corners.begin(), parted->corners.end());
      for (std::size_t i = 0; i < parted->patch.indices.size(); ++i) {
        Point& point = points_[point_of_[job_->patch->indices[i]]];
        Indices& own = point.abutments;
        const std::uint32_t owner = parted->owners[parted->patch.indices[i]];
        if (owner == kNone) point.side = parted->facings[parted->patch.indices[i]];
        if (owner != kNone && !std::ranges::binary_search(own, owner))
          own.insert(std::ranges::upper_bound(own, owner), owner);
      }
    }
    const std::vector<bool> is_locked = job_->patch->findAmong(locked);
    for (std::size_t i = 0; i < points_.size(); ++i) points_[i].is_locked = is_locked[i];
  }

  void takeSamples() {
    samples_ = sampleSurface(*job_->patch, point_of_, spacing_, *job_->mesh->colors);
    const NearestTriangle nearest(*job_->patch);
    for (const SurfacePoint& witness : *job_->witnesses) {
      samples_.push_back({.position = positionOf(witness),
                          .triangle = nearest.to(positionOf(witness)),
                          .deformation = witness.corners[0].deformation});
    }
    for (std::uint32_t i = 0; i < samples_.size(); ++i) faces_[samples_[i].triangle].samples.push_back(i);
    std::uint32_t hint = 0;
    for (Face& face : faces_) {
      face.hint = hint =
          job_->source->tree().nearest(centroid(face.shape.triangle()), hint, job_->least_error).triangle;
    }
  }

  /// The points that one may collapse to, each with about how far it is off that one's fan, the least first. A point on
  /// an open border moves only along that, and one on abutments only within those.
  [[nodiscard]] std::vector<std::pair<float, std::uint32_t>> targetsOf(std::uint32_t point) const {
    const Point& own = points_[point];
    Indices around;
    for (const std::uint32_t face : own.fan) {
      for (const std::uint32_t corner : faces_[face].corners) {
        if (point_of_[corner] != point) around.push_back(point_of_[corner]);
      }
    }
    const auto isOpen = [&](std::uint32_t other) { return std::ranges::count(around, other) % 2 == 1; };
    const bool is_on_border = std::ranges::any_of(around, isOpen);
    std::vector<std::pair<float, std::uint32_t>> targets;
    for (auto other = around.begin(); other != around.end(); ++other) {
      if (std::find(around.begin(), other, *other) != other || (is_on_border && !isOpen(*other)) ||
          points_[*other].fan.size() > kMostInFan || !own.staysOnAbutmentsAt(points_[*other]))
        continue;
      const glm::vec3 move = positionAt(*other) - positionAt(point);
      float off = 0.0F;
      for (const std::uint32_t face : own.fan) {
        const glm::vec3& facing = faces_[face].shape.facing();
        if (const float length = glm::length(facing); length > 0.0F)
          off = std::max(off, std::abs(glm::dot(move, facing)) / length);
      }
      targets.emplace_back(off + (kLengthShare * glm::length(move)), *other);
    }
    std::ranges::sort(targets);
    return targets;
  }

  /// Tries each point that may have become free, but none beside one that has just gone, so that triangles grow evenly.
  /// Returns false if none went.
  bool sweep() {
    std::vector<std::pair<float, std::uint32_t>> order;
    for (std::uint32_t point = 0; point < points_.size(); ++point) {
      const Point& own = points_[point];
      if (own.fan.empty() || own.fan.size() > kMostInFan || own.is_locked || own.blocked > error_) continue;
      if (const auto targets = targetsOf(point); !targets.empty()) order.emplace_back(targets.front().first, point);
    }
    std::ranges::sort(order);
    is_changed_.assign(points_.size(), false);
    const std::size_t before = left_;
    for (const auto& [off, point] : order) {
      if (is_changed_[point]) continue;
      float least = std::numeric_limits<float>::max();
      std::size_t tries = 0;
      for (const auto& target : targetsOf(point)) {
        const std::optional<float> error = tryCollapsing(point, target.second);
        least = std::min(least, error.value_or(least));
        if (least <= error_ || (error && ++tries == kMostTries)) break;
      }
      points_[point].blocked = least;
    }
    return left_ < before;
  }

  /// Returns nothing if no error allows it, or else as `take`.
  std::optional<float> tryCollapsing(std::uint32_t from, std::uint32_t to) {
    Step step{.faces = points_[from].fan};
    std::ranges::copy_if(points_[to].fan, std::back_inserter(step.beside),
                         [&](std::uint32_t face) { return cornerAt(faces_[face], from) == kNone; });
    // A corner takes the vertex that its own chart has at the other end of the edge. If there is none, it brings its
    // own along, so no triangle comes to span two charts or materials.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> replacements;
    for (const std::uint32_t face : step.faces) {
      if (const std::uint32_t end = cornerAt(faces_[face], to); end != kNone)
        replacements.emplace_back(cornerAt(faces_[face], from), end);
    }
    const Vertex end = vertices_[replacements.front().second];
    return tryMoving(
        from, step,
        [&](std::uint32_t corner) {
          const auto found = std::ranges::find(replacements, corner, &std::pair<std::uint32_t, std::uint32_t>::first);
          if (found != replacements.end()) return found->second;
          const std::uint32_t copy = copyVertex(corner, to, end.position);
          vertices_[copy].flags =
              (vertices_[copy].flags & ~format::kBorderVertex) | (end.flags & format::kBorderVertex);
          return replacements.emplace_back(corner, copy).second;
        },
        to);
  }

  /// Moves a point by the mean way from its faces to their samples.
  void tryCentring(std::uint32_t point) {
    const Point& own = points_[point];
    if (own.fan.empty() || own.is_locked || !own.abutments.empty()) return;
    glm::vec4 sum(0.0F);
    for (const std::uint32_t i : own.fan) {
      const Face& face = faces_[i];
      const Triangle& corners = face.shape.triangle();
      const std::uint32_t corner = cornerAt(face, point);
      if ((vertices_[corner].flags & format::kBorderVertex) != 0) return;
      const auto place = static_cast<int>(std::ranges::find(face.corners, corner) - face.corners.begin());
      for (const std::uint32_t each : face.samples) {
        const SurfaceSample& sample = samples_[each];
        const glm::vec3 shares = nearestShares(sample.position, corners);
        const glm::vec3 offset = sample.position - (glm::mat3(corners[0], corners[1], corners[2]) * shares);
        if (sample.face == vertices_[corner].face()) sum += glm::vec4(offset, 1.0F) * (shares[place] * sample.area);
      }
    }
    if (sum.w == 0.0F) return;
    const glm::vec3 from = positionAt(point);
    const glm::vec3 wanted =
        glm::clamp(from + (glm::vec3(sum) / sum.w), job_->mesh->bounds.min, job_->mesh->bounds.max);
    const glm::vec3 to = roundWithin(wanted, stepOf(from, wanted));
    if (glm::distance(from, to) < error_ / 32.0F) return;
    Step step{.faces = own.fan};
    std::map<std::uint32_t, std::uint32_t> copies;
    tryMoving(
        point, step,
        [&](std::uint32_t corner) {
          return copies.contains(corner) ? copies[corner] : copies[corner] = copyVertex(corner, point, to);
        },
        kNone);
  }

  std::uint32_t copyVertex(std::uint32_t vertex, std::uint32_t point, const glm::vec3& position) {
    vertices_.push_back(vertices_[vertex]);
    vertices_.back().position = position;
    point_of_.push_back(point);
    return static_cast<std::uint32_t>(vertices_.size() - 1);
  }

  /// Gives the faces of `step` what `replace` makes of their corners at `point`. Those that have a corner at `heir` go.
  std::optional<float> tryMoving(std::uint32_t point, Step& step, const auto& replace, std::uint32_t heir) {
    const std::size_t vertex_count = vertices_.size();
    for (const std::uint32_t i : step.faces) {
      const Face& face = faces_[i];
      if (cornerAt(face, heir) != kNone) continue;
      Step::Change& change = step.changes.emplace_back(i, face.corners);
      const std::uint32_t corner = cornerAt(face, point);
      std::ranges::replace(change.corners, corner, replace(corner));
    }
    const std::optional<float> error = isSound(step) ? std::optional(take(step)) : std::nullopt;
    if (!error || *error > error_) {
      vertices_.resize(vertex_count);
      point_of_.resize(vertex_count);
    }
    return error;
  }

  /// What no error allows: a fold; a gain in area, as where the holes of a net close; and two faces on the same points,
  /// which cover nothing from the side.
  [[nodiscard]] bool isSound(const Step& step) const {
    float room = 0.0F;
    for (const std::uint32_t face : step.faces) room += kMostAreaGain * glm::length(faces_[face].shape.facing());
    for (const Step::Change& change : step.changes) {
      const auto [a, b, c] = cornersOf(change);
      const glm::vec3 is = normalOf({a->position, b->position, c->position});
      const glm::vec3& was = faces_[change.face].shape.facing();
      const auto isTwin = [&](std::uint32_t other) {
        return std::ranges::all_of(
            change.corners, [&](std::uint32_t each) { return cornerAt(faces_[other], point_of_[each]) != kNone; });
      };
      const bool folds = glm::dot(was, is) <= kMostTurn * glm::length(was) * glm::length(is) && was != glm::vec3(0.0F);
      room -= glm::length(is);
      if (folds || room < 0.0F || std::ranges::any_of(step.beside, isTwin)) return false;
    }
    return true;
  }

  void tryRemoving(Indices& piece) {
    std::erase_if(piece, [&](std::uint32_t face) { return !faces_[face].is_left; });
    for (const std::uint32_t face : piece) {
      for (const std::uint32_t corner : faces_[face].corners) {
        const Point& point = points_[point_of_[corner]];
        if (point.is_locked || !point.abutments.empty()) return;
      }
    }
    Step step{.faces = piece};
    take(step);
  }

  /// The face that stands best for a sample of `step`, or one that does well, and its error. The search starts at the
  /// `likely` one of its changes, and leaves that at the best.
  [[nodiscard]] std::pair<float, std::uint32_t> findHeir(const SurfaceSample& sample, const Step& step,
                                                         std::size_t& likely) const {
    std::pair best(std::numeric_limits<float>::max(), kNone);
    const auto offer = [&](const StandIn& shape, std::uint32_t face) {
      if (best.first > error_ / 2.0F) best = std::min(best, {shape.errorFor(sample, best.first), face});
      return best.second == face;
    };
    for (std::size_t i = 0, first = likely; i < step.changes.size(); ++i) {
      const std::size_t place = (first + i) % step.changes.size();
      if (offer(step.changes[place].shape, step.changes[place].face)) likely = place;
    }
    if (best.first <= error_) return best;
    for (const std::uint32_t face : step.beside) offer(faces_[face].shape, face);
    if (best.first <= error_) return best;
    // Faces have grown since the tree was made, so it misses some.
    float reach = error_;
    tree_.searchAround(sample.position, reach, kMostStrangers, [&](std::uint32_t face) {
      if (faces_[face].is_left && !std::ranges::binary_search(step.faces, face)) offer(faces_[face].shape, face);
      if (best.first <= error_) reach = -1.0F;
    });
    return best;
  }

  /// Takes a step if it is within the error. Otherwise it returns an error that is needed at least.
  float take(Step& step) {
    std::ranges::sort(step.faces);
    for (Step::Change& change : step.changes) change.shape = shapeOf(cornersOf(change), change.face);
    std::size_t likely = 0;
    for (const std::uint32_t face : step.faces) {
      for (const std::uint32_t sample : faces_[face].samples) {
        const auto [error, heir] = findHeir(samples_[sample], step, likely);
        if (error > error_) return error;
        step.heirs.emplace_back(sample, heir);
      }
    }
    for (const Step::Change& change : step.changes) {
      std::uint32_t& hint = faces_[change.face].hint;
      float error = measureToSource(change.shape.triangle(), vertices_[change.corners[0]].deformation, *job_->source,
                                    error_, edge_, hint);
      if (error <= error_) error = job_->slide->measure(cornersOf(change), error_, hint);
      if (error > error_) return error;
    }
    commit(step);
    return 0.0F;
  }

  void commit(const Step& step) {
    is_changed_.resize(points_.size());
    for (const std::uint32_t i : step.faces) {
      Face& face = faces_[i];
      face.is_left = false;
      face.samples.clear();
      for (const std::uint32_t corner : face.corners) {
        Point& point = points_[point_of_[corner]];
        std::erase(point.fan, i);
        point.blocked = 0.0F;
        is_changed_[point_of_[corner]] = true;
      }
    }
    for (const Step::Change& change : step.changes) {
      Face& face = faces_[change.face];
      face.is_left = true;
      face.corners = change.corners;
      face.shape = change.shape;
      for (const std::uint32_t corner : face.corners) points_[point_of_[corner]].fan.push_back(change.face);
    }
    for (const auto& [sample, face] : step.heirs) faces_[face].samples.push_back(sample);
    left_ -= step.faces.size() - step.changes.size();
  }

  const DecimationJob* job_;
  std::vector<Vertex> vertices_;
  Indices point_of_;  ///< For each vertex.
  std::vector<Point> points_;
  std::vector<bool> is_changed_;  ///< For each point: in this sweep.
  std::vector<Face> faces_;
  Indices charts_;               ///< For each face.
  std::vector<Indices> pieces_;  ///< Their faces.
  std::vector<SurfaceSample> samples_;
  BoxTree tree_;  ///< Of the faces.
  std::size_t left_;
  float edge_;
  float spacing_;  ///< Of the samples.
  float error_ = 0.0F;
};

}  // namespace

bool isRigid(const Patch& patch) {
  const auto at = [&](std::size_t corner) { return patch.vertices[patch.indices[corner]].deformation; };
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    if (at(i) != at(nextCorner(i))) return false;
  }
  return true;
}

std::optional<Simplified> decimate(const DecimationJob& job) {
  Decimator decimator(job);
  const auto before = static_cast<double>(decimator.triangleCount());
  double share = static_cast<double>(job.triangles) / before;
  float error = job.least_error;
  while (true) {
    decimator.removeWithin(error);
    if (error >= job.most_error) share = kDecimationStalled;
    if (static_cast<double>(decimator.triangleCount()) <= share * before) break;
    if (error >= job.most_error) return std::nullopt;
    error = std::min(kDecimationStep * error, job.most_error);
    share = std::min(share + kDecimationShareStep, kDecimationStalled);
  }
  Simplified result{.patch = std::move(decimator).fit(), .error = error};
  return result.patch.indices.empty() ? std::nullopt : std::optional(std::move(result));
}

}  // namespace myr::builder
