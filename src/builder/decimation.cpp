// A quadric is a mean, weighted by area. So on a model of many parts it lets a small one go however far that is from
// the rest, and wrecks the large ones for a count that the small ones cannot meet. Here each triangle holds the samples
// that it stands for, and a step is taken only if all of them still have a triangle within the error, and the new
// triangles lie within that of the source: Klein, Liebich and Strasser, "Mesh Reduction with Error Control" (1996). It
// is several times slower, and its mean distance is larger.
#include "builder/decimation.h"

#include <algorithm>
#include <map>
#include <utility>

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
/// In edges before: a new triangle is sampled in parts that reach this far, as it will be once it is measured.
constexpr float kFanGrain = 1.4F;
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

constexpr float kNever = std::numeric_limits<float>::max();

using Indices = std::vector<std::uint32_t>;

class Decimator {
 public:
  explicit Decimator(const DecimationJob& job)
      : job_(&job),
        vertices_(job.patch->vertices),
        point_of_(findPoints(job.mesh->drift->deformations().partedPositions(vertices_))),
        points_(vertices_.size()),
        uses_(points_.size()),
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
      joinFans(i);
      pieces_[pieces[face.corners[0]]].push_back(i);
    }
    holdPoints();
    takeSamples();
  }

  [[nodiscard]] std::size_t triangleCount() const { return left_; }

  void removeWithin(float error) {
    error_ = error;
    in_tree_.clear();
    for (std::uint32_t i = 0; i < faces_.size(); ++i) {
      if (faces_[i].is_left) in_tree_.push_back(i);
    }
    tree_ = BoxTree(in_tree_.size(), [&](std::uint32_t i) { return boxOf(faces_[in_tree_[i]].shape.triangle()); });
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
  /// What it would cost, and a point.
  using Target = std::pair<float, std::uint32_t>;

  struct Face {
    std::array<std::uint32_t, 3> corners{};
    StandIn shape;
    Indices samples;
    std::uint32_t hint = 0;  ///< A triangle of the source that is near.
    bool is_left = true;
    bool is_in_step = false;
  };

  struct Point {
    glm::vec3 position{0.0F};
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
    };

    void start(const Indices& from) {
      faces = from;
      changes.clear();
      shapes.clear();
      beside.clear();
      heirs.clear();
    }

    Indices faces;
    std::vector<Change> changes;  ///< Those of the faces that are left. The moved corner is first.
    std::vector<StandIn> shapes;  ///< For each change.
    Indices beside;               ///< Others, that are likely to take their samples.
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

  void joinFans(std::uint32_t face) {
    for (const std::uint32_t corner : faces_[face].corners) {
      Point& point = points_[point_of_[corner]];
      point.fan.push_back(face);
      point.position = vertices_[corner].position;
    }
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
    constexpr std::size_t kBatch = TriangleTree::kBatch;
    std::array<glm::vec3, kBatch> middles{};
    std::array<TriangleTree::Approach, kBatch> found{};
    for (std::size_t first = 0; first < faces_.size(); first += kBatch) {
      const std::size_t count = std::min(kBatch, faces_.size() - first);
      for (std::size_t i = 0; i < count; ++i) middles[i] = centroid(faces_[first + i].shape.triangle());
      job_->source->tree().approach(std::span(middles).first(count), job_->least_error, found);
      for (std::size_t i = 0; i < count; ++i) faces_[first + i].hint = found[i].hit.triangle;
    }
  }

  /// The points that one may collapse to, each with about how far it is off that one's fan. A point on an open border
  /// moves only along that, and one on abutments only within those. They last until the next call.
  std::span<Target> targetsOf(std::uint32_t point) {
    const Point& own = points_[point];
    // NOLINTBEGIN(*-member-init): only as many are set as are read
    std::array<std::uint32_t, (2 * kMostInFan) + 1> around;
    std::array<glm::vec3, kMostInFan> ups;
    // NOLINTEND(*-member-init)
    std::size_t count = 0;
    uses_[point] = 1;
    for (std::size_t i = 0; i < own.fan.size(); ++i) {
      const Face& face = faces_[own.fan[i]];
      for (const std::uint32_t corner : face.corners) {
        around[count] = point_of_[corner];
        count += uses_[point_of_[corner]]++ == 0 ? 1U : 0U;
      }
      ups[i] = face.shape.facing() / std::max(glm::length(face.shape.facing()), std::numeric_limits<float>::min());
    }
    uses_[point] = 0;
    const auto others = std::span(around).first(count);
    const bool is_on_border = std::ranges::any_of(others, [&](std::uint32_t other) { return uses_[other] % 2 == 1; });
    std::size_t kept = 0;
    for (const std::uint32_t other : others) {
      const bool is_open = std::exchange(uses_[other], 0) % 2 == 1;
      if ((is_on_border && !is_open) || points_[other].fan.size() > kMostInFan ||
          !own.staysOnAbutmentsAt(points_[other]))
        continue;
      const glm::vec3 move = points_[other].position - own.position;
      float off = 0.0F;
      for (const glm::vec3& up : std::span(ups).first(own.fan.size()))
        off = std::max(off, std::abs(glm::dot(move, up)));
      targets_[kept++] = {off + (kLengthShare * glm::length(move)), other};
    }
    return std::span(targets_).first(kept);
  }

  /// Tries each point that may have become free, but none beside one that has just gone, so that triangles grow evenly.
  /// Returns false if none went.
  bool sweep() {
    std::vector<std::pair<float, std::uint32_t>> order;
    for (std::uint32_t point = 0; point < points_.size(); ++point) {
      const Point& own = points_[point];
      if (own.fan.empty() || own.fan.size() > kMostInFan || own.is_locked || own.blocked > error_) continue;
      float least = kNever;
      for (const Target& target : targetsOf(point)) least = std::min(least, target.first);
      if (least < kNever) order.emplace_back(least, point);
    }
    std::ranges::sort(order);
    is_changed_.assign(points_.size(), false);
    const std::size_t before = left_;
    for (const auto& [off, point] : order) {
      if (is_changed_[point]) continue;
      float least = kNever;
      std::size_t tries = 0;
      for (std::span targets = targetsOf(point); !targets.empty(); targets = targets.subspan(1)) {
        std::swap(targets.front(), *std::ranges::min_element(targets));
        const Target target = targets.front();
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
    Step& step = step_;
    step.start(points_[from].fan);
    std::ranges::copy_if(points_[to].fan, std::back_inserter(step.beside),
                         [&](std::uint32_t face) { return cornerAt(faces_[face], from) == kNone; });
    // A corner takes the vertex that its own chart has at the other end of the edge. If there is none, it brings its
    // own along, so no triangle comes to span two charts or materials.
    std::vector<std::pair<std::uint32_t, std::uint32_t>>& replacements = replacements_;
    replacements.clear();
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
        const glm::vec3 offset = sample.position - pointAt(corners, shares);
        if (sample.face == vertices_[corner].face()) sum += glm::vec4(offset, 1.0F) * (shares[place] * sample.area);
      }
    }
    if (sum.w == 0.0F) return;
    const glm::vec3 from = own.position;
    const glm::vec3 wanted =
        glm::clamp(from + (glm::vec3(sum) / sum.w), job_->mesh->bounds.min, job_->mesh->bounds.max);
    const glm::vec3 to = roundWithin(wanted, stepOf(from, wanted));
    if (glm::distance(from, to) < error_ / 32.0F) return;
    Step& step = step_;
    step.start(own.fan);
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
      std::ranges::rotate(change.corners, std::ranges::find(change.corners, corner));
      change.corners[0] = replace(corner);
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
    step_.start(piece);
    take(step_);
  }

  /// A face that stands for a sample of `step` within the error, or else the one that stands best; and its error.
  [[nodiscard]] std::pair<float, std::uint32_t> findHeir(const SurfaceSample& sample, const Step& step) const {
    std::pair best(kNever, kNone);
    const auto offer = [&](const StandIn& shape, std::uint32_t face) {
      if (best.first > error_ / 2.0F) best = std::min(best, {shape.errorFor(sample, best.first), face});
    };
    if (!step.shapes.empty()) {
      std::size_t nearest = 0;
      float least = kNever;
      for (std::size_t i = 0; i < step.shapes.size(); ++i) {
        const float squared = step.shapes[i].squaredDistanceTo(sample.position);
        nearest += (i - nearest) * static_cast<std::size_t>(squared < least);
        least = std::min(least, squared);
      }
      offer(step.shapes[nearest], step.changes[nearest].face);
      if (best.first <= error_) return best;
      for (std::size_t i = 0; i < step.shapes.size(); ++i) {
        if (i != nearest) offer(step.shapes[i], step.changes[i].face);
      }
    }
    if (best.first <= error_) return best;
    for (const std::uint32_t face : step.beside) offer(faces_[face].shape, face);
    if (best.first <= error_) return best;
    // Faces have grown since the tree was made, so it misses some.
    float reach = error_;
    tree_.searchAround(sample.position, reach, kMostStrangers, [&](std::uint32_t item) {
      const std::uint32_t face = in_tree_[item];
      if (faces_[face].is_left && !faces_[face].is_in_step) offer(faces_[face].shape, face);
      if (best.first <= error_) reach = -1.0F;
    });
    return best;
  }

  /// Finds an heir for each sample of `step`. It stops at the first that has none, and returns that one's error.
  float findHeirs(Step& step) const {
    for (const std::uint32_t face : step.faces) {
      for (const std::uint32_t sample : faces_[face].samples) {
        const auto [error, heir] = findHeir(samples_[sample], step);
        if (error > error_) return error;
        step.heirs.emplace_back(sample, heir);
      }
    }
    return 0.0F;
  }

  /// How far the new faces are from the source, if that is over the error.
  float measureChanges(const Step& step) {
    if (step.changes.empty()) return 0.0F;
    fan_.clear();
    for (const Step::Change& change : step.changes) {
      const auto [a, b, c] = cornersOf(change);
      fan_.push_back({{{a->position, a->deformation}, {b->position, b->deformation}, {c->position, c->deformation}}});
    }
    float error =
        measureFanToSource(fan_, *job_->source, error_, kFanGrain * edge_, faces_[step.changes.front().face].hint);
    for (const Step::Change& change : step.changes) {
      if (error <= error_) error = job_->slide->measure(cornersOf(change), error_, faces_[change.face].hint);
    }
    return error;
  }

  /// Takes a step if it is within the error. Otherwise it returns an error that is needed at least.
  float take(Step& step) {
    for (const Step::Change& change : step.changes) step.shapes.push_back(shapeOf(cornersOf(change), change.face));
    for (const std::uint32_t face : step.faces) faces_[face].is_in_step = true;
    float error = findHeirs(step);
    for (const std::uint32_t face : step.faces) faces_[face].is_in_step = false;
    if (error <= error_) error = measureChanges(step);
    if (error > error_) return error;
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
    for (std::size_t i = 0; i < step.changes.size(); ++i) {
      Face& face = faces_[step.changes[i].face];
      face.is_left = true;
      face.corners = step.changes[i].corners;
      face.shape = step.shapes[i];
      joinFans(step.changes[i].face);
    }
    for (const auto& [sample, face] : step.heirs) faces_[face].samples.push_back(sample);
    left_ -= step.faces.size() - step.changes.size();
  }

  const DecimationJob* job_;
  std::vector<Vertex> vertices_;
  Indices point_of_;  ///< For each vertex.
  std::vector<Point> points_;
  std::vector<std::uint8_t> uses_;  ///< For each point: zero, but within targetsOf.
  std::vector<bool> is_changed_;    ///< For each point: in this sweep.
  std::vector<Face> faces_;
  Indices charts_;               ///< For each face.
  std::vector<Indices> pieces_;  ///< Their faces.
  std::vector<SurfaceSample> samples_;
  BoxTree tree_;
  Indices in_tree_;  ///< The faces that were left when it was made.
  std::size_t left_;
  float edge_;
  float spacing_;  ///< Of the samples.
  float error_ = 0.0F;

  // Room that each step uses again.
  Step step_;
  std::array<Target, 2 * kMostInFan> targets_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> replacements_;
  std::vector<std::array<Anchor, 3>> fan_;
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
