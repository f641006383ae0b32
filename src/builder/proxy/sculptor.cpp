// Each step is weighed by what it does to pictures of the proxy from all around, as in Lindstrom and Turk,
// "Image-Driven Simplification" (2000) and "Image-Driven Mesh Optimization" (2000). So it needs no rule for any kind of
// shape: what is hidden costs nothing to remove, a wire keeps what it covers, and a decal stays while it shows. A face
// goes if that adds less than a fixed loss, which makes their number follow the pixels.
//
// Pictures cannot bound a distance. So a step must also leave a face near each landmark, and stay near the source.
#include "builder/proxy/sculptor.h"

#include <algorithm>
#include <utility>

#include "builder/deviation.h"
#include "builder/raster.h"

namespace myr::builder::proxy {
namespace {

/// Cheaper steps go first, in rounds at these shares of what a face is worth.
constexpr std::array<float, 3> kRounds{0.1F, 0.35F, 1.0F};
/// Costs fall about with the fourth power of the pixel, and by the second when a neighbour goes.
constexpr float kCostPower = 4.0F;
constexpr float kNeighboursRelief = 0.6F;
constexpr int kMostSweeps = 4;
/// A weld removes no face, but lets later steps.
constexpr float kWeldWorth = 0.1F;

/// As Likeness::compare takes it. A contraction shrinks a shape, and the fit that follows gives that back.
constexpr float kCuttingCoverageWeight = 0.5F;
constexpr float kFittingCoverageWeight = 8.0F;

/// Of a pixel. The rest is for what lies between the points that are tested.
constexpr float kReach = 0.85F;
/// From this pressure on, a landmark may be this far off. The bars of an open frame could not go otherwise.
constexpr float kLoosePressure = 5.0F;
constexpr float kLooseReach = 1.05F;
constexpr std::size_t kMostStrangers = 64;

/// Of the edges at a point, the most that are weighed.
constexpr std::size_t kMostEdges = 3;
/// No step makes a larger fan, which bounds the cost of the next.
constexpr std::size_t kLargestFan = 40;
/// An edge counts as leaving its surface by this share of its length, so that of two flat ones the shorter goes first.
constexpr float kShareOfLength = 0.1F;
/// A contraction that costs up to this many times too much is tried again, at a better place.
constexpr float kNearMiss = 3.0F;
/// No point counts as costing more, so that each is tried again after a few levels.
constexpr float kHopeless = 12.0F;

/// A point is moved by the lesser of these shares of a pixel, and of the width of its faces.
constexpr float kStrideOfPixel = 0.3F;
constexpr float kStrideOfWidth = 0.3F;
/// A smaller gain is as likely to come from where the rays happen to lie.
constexpr float kLeastGain = 0.01F;
/// A proxy of so few faces is cheap to fit, and each of its points counts for much.
constexpr std::size_t kFewFaces = 48;
/// A fit gives back the coverage that held up a cut, so a proxy of up to this many faces is then cut again.
constexpr std::size_t kMostCutTwice = 160;

/// Of its coverage: what a squeeze may take before the rest grows, and what may be missing after that.
constexpr float kSqueezedCoverage = 0.16F;
constexpr float kUngrownCoverage = 0.02F;
/// In pixels. A wider face is part of a shape that shows, so it does not grow.
constexpr float kWidestToGrow = 2.0F;
/// Round by round, the loss that a growth may add, in faces. Squares favour a faint crowd over a coarse one, so to take
/// only gains would never bring its coverage back.
constexpr std::array<float, 6> kGrowthWorths{0.1F, 0.3F, 1.0F, 2.0F, 4.0F, 8.0F};

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& otherwise) {
  const float length = glm::length(vector);
  return std::isnormal(length) ? vector / length : otherwise;
}

}  // namespace

Sculptor::Sculptor(Subject subject, const Patch& start, const Surface& source, float worth, float miscoverage)
    : subject_(std::move(subject)),
      source_(&source),
      worth_(worth),
      miscoverage_(miscoverage),
      points_(start.vertices.size()),
      pieces_(start.triangleCount()),
      faces_(start.triangleCount()),
      finishes_(start.triangleCount()),
      left_(start.triangleCount()) {
  if (subject_.mesh().has_pieces) nearest_.emplace(subject_.patch());
  const std::vector<std::uint32_t> points = findPoints(start.positions());
  for (std::uint32_t i = 0; i < start.indices.size(); ++i) {
    const Vertex& vertex = start.vertices[start.indices[i]];
    faces_[i / 3][i % 3] = vertex;
    Point& point = points_[pieces_[i / 3].points[i % 3] = points[start.indices[i]]];
    point.position = vertex.position;
    point.fan.push_back(i / 3);
  }
}

float Sculptor::cutFor(float pixel) {
  const float relief = std::pow(std::exchange(pixel_, pixel) / pixel, kCostPower);
  for (Point& point : points_) point.cost *= relief;
  float distance = 0.0F;
  if (!outside_ || pixel >= 1.95F * outside_->pixel()) {
    lookAgain(pixel);
    distance = assignLandmarks();
  } else {
    tree_ = BoxTree(pieces_.size(), [&](std::uint32_t i) { return boxOf(triangleOf(i)); });
  }
  for (int turn = 0; turn < 2 && cutAndFit() && left_ <= kMostCutTwice; ++turn) {
    for (Point& point : points_) point.cost = 0.0F;
  }
  return distance;
}

// No one step can trade a part for the growth of its neighbours, so a crowd of them would stall at its least coverage.
void Sculptor::squeeze(float pressure) {
  tree_ = BoxTree(pieces_.size(), [&](std::uint32_t i) { return boxOf(triangleOf(i)); });
  regrow();
  // What has failed to grow back once cannot be trusted with more.
  const bool grows = 1.0F - likeness_->coverage() < 2.0F * kUngrownCoverage;
  const float worth = std::exchange(worth_, pressure * worth_);
  const float miscoverage = std::exchange(miscoverage_, std::max(miscoverage_, grows ? kSqueezedCoverage : 0.0F));
  for (Point& point : points_) point.cost /= pressure * pressure;
  is_loose_ = pressure >= kLoosePressure;
  cutAndFit();
  worth_ = worth;
  miscoverage_ = miscoverage;
  regrow();
  is_loose_ = false;
}

// Returns false if no face went.
bool Sculptor::cutAndFit() {
  refinishFaces(kCuttingCoverageWeight);
  const std::size_t before = left_;
  for (const float share : kRounds) {
    if (share != kRounds[1]) removeFaces(share * worth_);
    if (share == kRounds.back()) weldRims();
    for (int i = 0; i < kMostSweeps && contractEdges(share * worth_); ++i) {
    }
  }
  if (left_ == before) return false;
  refinishFaces(kFittingCoverageWeight);
  for (int i = 0; i < (left_ <= kFewFaces ? 3 : 1); ++i) fitPoints();
  return true;
}

glm::vec2 Sculptor::coverages() const {
  const float spacing = outside_->rays().spacing();
  return glm::vec2(likeness_->coverage(), 1.0F) *
         (spacing * spacing * static_cast<float>(outside_->hits().size()) / kSides);
}

std::vector<Face> Sculptor::paintFaces() {
  std::vector<Face> painted;
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    if (!pieces_[i].is_left) continue;
    for (std::size_t j = 0; j < 3; ++j) faces_[i][j].position = points_[pieces_[i].points[j]].position;
    paint(faces_[i], likeness_->matchesOf(i), *outside_);
    const std::uint32_t deformation = deformationOf(triangleOf(i));
    for (Vertex& corner : faces_[i]) corner.deformation = deformation;
    painted.push_back(faces_[i]);
  }
  return painted;
}

Triangle Sculptor::triangleOf(std::uint32_t face) const {
  const auto& [a, b, c] = pieces_[face].points;
  return {points_[a].position, points_[b].position, points_[c].position};
}

// Each is there once for each face that it shares.
Sculptor::Indices Sculptor::neighboursOf(std::uint32_t point) const {
  Indices around;
  for (const std::uint32_t face : points_[point].fan)
    std::ranges::remove_copy(pieces_[face].points, std::back_inserter(around), point);
  std::ranges::sort(around);
  return around;
}

// To the coarsest grid that keeps the move.
glm::vec3 Sculptor::roundMove(const glm::vec3& from, const glm::vec3& to) const {
  const Box& room = subject_.mesh().bounds;
  return glm::clamp(roundWithin(to, glm::distance(from, to) / 4.0F), room.min, room.max);
}

std::uint32_t Sculptor::deformationOf(const Triangle& triangle) const {
  return cornersOf(subject_.patch(), nearest_ ? nearest_->to(centroid(triangle)) : 0)[0]->deformation;
}

Edit Sculptor::editFor(const Move& move) const {
  Edit edit{.faces = points_[move.from].fan};
  if (move.to != move.from && move.position != points_[move.to].position) {
    for (const std::uint32_t face : points_[move.to].fan) {
      if (std::ranges::count(pieces_[face].points, move.from) == 0) edit.faces.push_back(face);
    }
  }
  for (const std::uint32_t face : edit.faces) {
    Triangle triangle = triangleOf(face);
    int moved = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      if (pieces_[face].points[i] != move.from && pieces_[face].points[i] != move.to) continue;
      triangle[i] = move.position;
      ++moved;
    }
    if (moved == 1) edit.shapes.push_back({face, triangle});
  }
  return edit;
}

// New pictures, with fewer rays and from other sides. Faces that have gone are forgotten.
void Sculptor::lookAgain(float pixel) {
  const bool is_first = !outside_;
  likeness_.reset();
  outside_ = std::make_unique<Outside>(subject_, pixel);
  std::uint32_t count = 0;
  for (Point& point : points_) point.fan.clear();
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    if (!pieces_[i].is_left) continue;
    pieces_[count] = {.points = pieces_[i].points, .hint = pieces_[i].hint};
    faces_[count] = faces_[i];
    finishes_[count] = is_first ? finishOf(faces_[i], *outside_) : finishes_[i];
    for (const std::uint32_t point : pieces_[count].points) points_[point].fan.push_back(count);
    ++count;
  }
  pieces_.resize(count);
  faces_.resize(count);
  finishes_.resize(count);
  likeness_ = std::make_unique<Likeness>(*outside_, finishes_);
  for (std::uint32_t i = 0; i < count; ++i) likeness_->add({i, triangleOf(i)});
  tree_ = BoxTree(count, [&](std::uint32_t i) { return boxOf(triangleOf(i)); });
}

// Returns the distance of the furthest.
float Sculptor::assignLandmarks() {
  float furthest = 0.0F;
  std::uint32_t nearest = 0;
  for (std::uint32_t i = 0; i < outside_->landmarks().size(); ++i) {
    const glm::vec3& landmark = outside_->landmarks()[i];
    float least = distanceTo(landmark, triangleOf(nearest));
    float limit = least > pixel_ / 4.0F ? least : -1.0F;
    tree_.searchAround(landmark, limit, [&](std::uint32_t face) {
      const float distance = distanceTo(landmark, triangleOf(face));
      if (distance >= least) return;
      least = distance;
      limit = least > pixel_ / 4.0F ? least : -1.0F;
      nearest = face;
    });
    pieces_[nearest].landmarks.push_back(i);
    furthest = std::max(furthest, least);
  }
  return furthest;
}

void Sculptor::refinishFaces(float coverage_weight) {
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) refinish(finishes_[i], likeness_->matchesOf(i), subject_);
  likeness_->compare(pixel_, coverage_weight);
}

void Sculptor::removeFaces(float worth) {
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    if (!pieces_[i].is_left || !mayGo(i)) continue;
    const Edit edit{.faces = {i}};
    if (likeness_->weigh(edit, worth) <= worth) take(edit);
  }
}

// Few rays meet a small face, so one amid a surface could leave a hole that none of them tells of.
bool Sculptor::mayGo(std::uint32_t face) const {
  const std::array<std::uint32_t, 3>& own = pieces_[face].points;
  int open_edges = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    int others = 0;
    for (const std::uint32_t other : points_[own[i]].fan) {
      if (other == face || std::ranges::count(pieces_[other].points, own[(i + 1) % 3]) == 0) continue;
      if (finishes_[other].is_two_sided && std::ranges::count(pieces_[other].points, own[(i + 2) % 3]) != 0)
        return true;
      ++others;
    }
    open_edges += others == 1 ? 0 : 1;
  }
  return open_edges > 1 || likeness_->isHidden(face);
}

// Returns false if none was worth it.
bool Sculptor::contractEdges(float worth) {
  const std::size_t before = left_;
  std::vector<bool> is_changed(points_.size());
  for (std::uint32_t point = 0; point < points_.size(); ++point) {
    Point& own = points_[point];
    if (own.fan.empty() || own.cost > worth || is_changed[point]) continue;
    const auto costOf = [&](const Move& move) {
      const Edit edit = editFor(move);
      const auto gone = static_cast<float>(edit.faces.size() - edit.shapes.size());
      return likeness_->weigh(edit, worth * gone) / gone;
    };
    own.cost = kHopeless * worth_;
    for (Move move : contractionsOf(point)) {
      float cost = costOf(move);
      if (cost > worth && worth == worth_ && cost < kNearMiss * worth && cost < own.cost) {
        const Move better = keepingVolume(move);
        if (const float other = costOf(better); other < cost) std::tie(move, cost) = std::pair(better, other);
      }
      if (cost > worth) {
        own.cost = std::min(own.cost, cost);
      } else if (!take(move)) {
        own.cost = std::min(own.cost, 2.0F * worth_);
      } else {
        // Its neighbours wait for the next sweep, so that faces grow evenly.
        is_changed[move.to] = true;
        points_[move.to].cost = 0.0F;
        for (const std::uint32_t other : neighboursOf(move.to)) points_[other].cost *= std::sqrt(kNeighboursRelief);
        break;
      }
    }
  }
  return left_ < before;
}

// The likeliest first: those that keep nearest to the faces and the open edges of the point.
std::vector<Sculptor::Move> Sculptor::contractionsOf(std::uint32_t point) const {
  const Point& own = points_[point];
  Indices around = neighboursOf(point);
  std::vector<glm::vec3> normals;
  std::vector<glm::vec3> rims;
  for (const std::uint32_t face : own.fan) normals.push_back(unitOr(normalOf(triangleOf(face)), glm::vec3(0.0F)));
  for (const std::uint32_t other : around) {
    if (std::ranges::equal_range(around, other).size() == 1)
      rims.push_back(unitOr(points_[other].position - own.position, glm::vec3(0.0F)));
  }
  around.erase(std::ranges::unique(around).begin(), around.end());
  std::vector<std::pair<float, std::uint32_t>> targets;
  for (const std::uint32_t other : around) {
    if (own.fan.size() + points_[other].fan.size() > kLargestFan && own.fan.size() > 4) continue;
    const glm::vec3 way = points_[other].position - own.position;
    float off = 0.0F;
    for (const glm::vec3& normal : normals) off = std::max(off, std::abs(glm::dot(way, normal)));
    for (const glm::vec3& rim : rims) off = std::max(off, glm::length(glm::cross(way, rim)));
    targets.emplace_back(off + (kShareOfLength * glm::length(way)), other);
  }
  std::ranges::sort(targets);
  targets.resize(std::min(targets.size(), left_ <= kFewFaces ? 2 * kMostEdges : kMostEdges));
  std::vector<Move> moves;
  moves.reserve(targets.size());
  for (const auto& [off, other] : targets) moves.push_back({point, other, points_[other].position});
  return moves;
}

// The middle of the edge, lifted until the faces around it sweep no volume: Lindstrom and Turk, "Fast and Memory
// Efficient Polygonal Simplification" (1998).
Sculptor::Move Sculptor::keepingVolume(const Move& move) const {
  const glm::vec3& from = points_[move.from].position;
  const glm::vec3& to = points_[move.to].position;
  glm::vec3 middle = (from + to) / 2.0F;
  glm::vec3 sum(0.0F);
  float swept = 0.0F;
  for (const std::uint32_t face : editFor({move.from, move.to, middle}).faces) {
    const Triangle triangle = triangleOf(face);
    sum += normalOf(triangle) / pixel_;
    swept += glm::dot(normalOf(triangle) / pixel_, triangle[0] - middle);
  }
  if (const float length = glm::length(sum); std::isnormal(length)) {
    const float most = std::min(pixel_, glm::distance(from, to)) / 2.0F;
    middle += sum / length * std::clamp(swept / length, -most, most);
  }
  return {move.from, move.to, roundMove(to, middle)};
}

// Panels that only touch would each keep their own corners.
void Sculptor::weldRims() {
  for (std::uint32_t point = 0; point < points_.size(); ++point) {
    const Indices around = neighboursOf(point);
    const auto isOpen = [&](std::uint32_t other) { return std::ranges::equal_range(around, other).size() == 1; };
    if (std::ranges::none_of(around, isOpen)) continue;
    float least = pixel_;
    std::uint32_t nearest = kNone;
    tree_.searchAround(points_[point].position, least, kMostStrangers, [&](std::uint32_t face) {
      for (const std::uint32_t other : pieces_[face].points) {
        const float distance = glm::distance(points_[point].position, points_[other].position);
        if (distance >= least || other == point || !pieces_[face].is_left ||
            std::ranges::binary_search(around, other) ||
            points_[point].fan.size() + points_[other].fan.size() > kLargestFan / 2)
          continue;
        least = distance;
        nearest = other;
      }
    });
    if (nearest == kNone) continue;
    const Move move{point, nearest, points_[nearest].position};
    if (likeness_->weigh(editFor(move), kWeldWorth * worth_) <= kWeldWorth * worth_ && take(move))
      points_[nearest].cost = 0.0F;
  }
}

void Sculptor::fitPoints() {
  for (std::uint32_t point = 0; point < points_.size(); ++point) {
    if (!points_[point].fan.empty() && !std::exchange(points_[point].is_fitted, true)) fitPoint(point);
  }
}

// It tries along the normal, and then away from its nearest neighbours, which widens a thin part.
void Sculptor::fitPoint(std::uint32_t point) {
  const Point& own = points_[point];
  glm::vec3 normal(0.0F);
  float area = 0.0F;
  float width = 0.0F;
  for (const std::uint32_t face : own.fan) {
    const Triangle triangle = triangleOf(face);
    const glm::vec3 facing = normalOf(triangle) / pixel_;
    normal += finishes_[face].is_two_sided && glm::dot(normal, facing) < 0.0F ? -facing : facing;
    area += areaOf(triangle);
    width += areaOf(triangle) * widthOf(triangle);
  }
  if (!std::isnormal(area)) return;
  const float stride = std::min(kStrideOfPixel * pixel_, kStrideOfWidth * width / area);
  glm::vec3 away(0.0F);
  for (const std::uint32_t other : neighboursOf(point)) {
    const glm::vec3 way = own.position - points_[other].position;
    away += way * (stride / (glm::dot(way, way) + (stride * stride)));
  }
  const glm::vec3 random = glm::vec3(evenPoint(turn_), chanceOf(turn_)) - 0.5F;
  ++turn_;
  normal = unitOr(normal, glm::vec3(0.0F));
  away = unitOr(away - (normal * glm::dot(away, normal)), glm::vec3(0.0F));
  const std::array ways{normal, away, unitOr(random, glm::vec3(0.0F))};
  for (const glm::vec3& way : std::span(ways).first(left_ <= kFewFaces ? 3 : 2)) {
    if (way == glm::vec3(0.0F)) continue;
    for (const float step : {stride, -stride}) {
      const Move move{point, point, roundMove(own.position, own.position + (way * step))};
      if (likeness_->weigh(editFor(move), 0.0F) < -kLeastGain * worth_ && take(move)) break;
    }
  }
}

void Sculptor::regrow() {
  for (const float worth : kGrowthWorths) {
    const float missing = 1.0F - likeness_->coverage();
    if (missing < kUngrownCoverage) return;
    for (std::uint32_t point = 0; point < points_.size(); ++point)
      growPoint(point, std::min(0.6F * missing, kStrideOfWidth), worth * worth_);
  }
}

// Along the gradient of its faces' area, by up to `share` of their width. So a tip goes out, and a flat stays.
void Sculptor::growPoint(std::uint32_t point, float share, float worth) {
  const Point& own = points_[point];
  glm::vec3 heights(0.0F);
  float bases = 0.0F;
  float width = 0.0F;
  for (const std::uint32_t face : own.fan) {
    Triangle triangle = triangleOf(face);
    const auto place = std::ranges::find(pieces_[face].points, point) - pieces_[face].points.begin();
    std::ranges::rotate(triangle, triangle.begin() + place);
    const glm::vec3 base = triangle[2] - triangle[1];
    heights += glm::cross(unitOr(normalOf(triangle) / pixel_, glm::vec3(0.0F)), base);
    bases += glm::length(base);
    width += glm::length(base) * widthOf(triangle);
  }
  if (!std::isnormal(bases) || width > kWidestToGrow * pixel_ * bases) return;
  const glm::vec3 step = heights / bases * (2.0F * share * width / bases);
  if (glm::length(step) < 0.01F * width / bases) return;
  const Move move{point, point, roundMove(own.position, own.position + step)};
  if (likeness_->weigh(editFor(move), worth) <= worth) take(move);
}

bool Sculptor::take(const Move& move) {
  const Edit edit = editFor(move);
  if (!take(edit)) return false;
  points_[move.to].position = move.position;
  if (move.from == move.to) return true;
  for (const std::uint32_t face : std::exchange(points_[move.from].fan, {})) {
    std::ranges::replace(pieces_[face].points, move.from, move.to);
    points_[move.to].fan.push_back(face);
  }
  return true;
}

bool Sculptor::take(const Edit& edit) {
  if (edit.faces.size() - edit.shapes.size() == left_ || !likeness_->keepsCoverage(miscoverage_)) return false;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> heirs;
  for (const std::uint32_t face : edit.faces) {
    for (const std::uint32_t landmark : pieces_[face].landmarks) {
      if (heirs.emplace_back(landmark, findHeir(outside_->landmarks()[landmark], edit)).second == kNone) return false;
    }
  }
  const float reach = kReach * pixel_;
  for (const auto& [face, triangle] : edit.shapes) {
    std::uint32_t& hint = pieces_[face].hint;
    if (measureToSource(triangle, deformationOf(triangle), *source_, reach, pixel_, hint) > reach) return false;
  }

  likeness_->apply(edit);
  for (const std::uint32_t face : edit.faces) {
    Piece& piece = pieces_[face];
    piece.landmarks.clear();
    for (const std::uint32_t point : piece.points) points_[point].is_fitted = false;
    if (std::ranges::count(edit.shapes, face, &Edit::Shape::face) != 0) continue;
    piece.is_left = false;
    --left_;
    for (const std::uint32_t point : piece.points) std::erase(points_[point].fan, face);
  }
  for (const auto& [landmark, face] : heirs) pieces_[face].landmarks.push_back(landmark);
  return true;
}

// A face that would be within reach of it after the edit, or kNone.
std::uint32_t Sculptor::findHeir(const glm::vec3& landmark, const Edit& edit) const {
  float reach = (is_loose_ ? kLooseReach : kReach) * pixel_;
  std::pair best(reach, kNone);
  for (const auto& [face, triangle] : edit.shapes) {
    best = std::min(best, {distanceTo(landmark, triangle), face});
    if (best.first < reach / 2.0F) break;
  }
  if (best.second != kNone) return best.second;
  // Faces have grown since the tree was made, so it misses some.
  tree_.searchAround(landmark, reach, 4 * kMostStrangers, [&](std::uint32_t face) {
    if (!pieces_[face].is_left || std::ranges::count(edit.faces, face) != 0 ||
        distanceTo(landmark, triangleOf(face)) > reach)
      return;
    best.second = face;
    reach = -1.0F;
  });
  return best.second;
}

}  // namespace myr::builder::proxy
