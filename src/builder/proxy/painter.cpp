// A proxy has no maps of its own, so paint, variants and a host's materials work on it as on any level. Each face is
// laid on the part of the mesh's maps that gives it the most like colours: most often the chart that it mostly stands
// for, fitted by least squares, and shrunk if it would run over onto others.
#include "builder/proxy/painter.h"

#include <algorithm>
#include <utility>

#include "builder/mesh_uvs.h"
#include "builder/triangle_tree.h"

namespace myr::builder::proxy {
namespace {

/// How strongly the corners of a fit are pulled together, for each match.
constexpr float kShadingStiffness = 0.03F;
constexpr float kUvStiffness = 0.001F;

/// Of the matches of a face: the most that it is fitted to, and the most that a fit is judged by.
constexpr std::size_t kMostFitted = 96;
constexpr std::size_t kMostJudged = 24;
constexpr std::size_t kMostCharts = 4;
constexpr std::array<float, 3> kUvScales{1.0F, 0.5F, 0.2F};
/// Other maps than those of colour are not judged, so a later choice must be this much better than an earlier.
constexpr float kClearlyBetter = 0.8F;
constexpr float kUnseenDifference = 0.001F;

/// Two corners become one vertex within this cosine, these levels of colour, and this share of their faces' UVs.
constexpr float kLikeNormals = 0.95F;
constexpr float kLikeColors = 12.0F;
constexpr float kLikeUvs = 0.1F;

Corners cornersOf(const Face& face) { return {face.data(), &face[1], &face[2]}; }

/// A match, and where on its face it lies.
struct Dab {
  const Hit* hit;
  Corners source;
  glm::vec3 shares;
  bool is_turned;  ///< The front of the face stands for the back of the source.
};

/// An affine function over a face, by least squares.
class Fit {
 public:
  void add(const glm::vec3& shares, const glm::vec4& value) {
    // Sums are from the first value, or UVs that are far from zero would lose their bits.
    if (count_++ == 0) base_ = value;
    products_ += glm::outerProduct(shares, shares);
    sums_ += glm::outerProduct(value - base_, shares);
  }

  [[nodiscard]] glm::vec4 mean() const { return base_ + (sums_ * glm::vec3(1.0F) / static_cast<float>(count_)); }
  /// At the corners.
  [[nodiscard]] glm::mat3x4 solve(float stiffness) const {
    const glm::mat3 apart = glm::mat3(1.0F) - glm::outerProduct(glm::vec3(1.0F), glm::vec3(1.0F / 3.0F));
    const glm::mat3 system = products_ + (apart * (stiffness * static_cast<float>(count_ + 8)));
    return glm::mat3x4(base_, base_, base_) + (sums_ * glm::inverse(system));
  }

 private:
  glm::mat3 products_{0.0F};
  glm::mat3x4 sums_{0.0F};
  glm::vec4 base_{0.0F};
  std::size_t count_ = 0;
};

/// The keys that the items have, from the commonest.
template <typename Items, typename KeyOf>
std::vector<std::uint32_t> byCount(const Items& items, const KeyOf& key_of) {
  std::vector<std::pair<std::uint32_t, std::size_t>> counts;
  for (const auto& item : items) {
    const std::uint32_t key = key_of(item);
    const auto found = std::ranges::find(counts, key, [](const auto& each) { return each.first; });
    ++(found == counts.end() ? counts.emplace_back(key, 0) : *found).second;
  }
  std::ranges::stable_sort(counts, std::greater{}, [](const auto& each) { return each.second; });
  std::vector<std::uint32_t> keys(counts.size());
  std::ranges::transform(counts, keys.begin(), [](const auto& each) { return each.first; });
  return keys;
}

/// An even choice of at most `most`.
template <typename T>
std::vector<T> someOf(std::span<const T> all, std::size_t most) {
  std::vector<T> some;
  const std::size_t count = std::min(all.size(), most);
  some.reserve(count);
  for (std::size_t i = 0; i < count; ++i) some.push_back(all[i * all.size() / count]);
  return some;
}

template <typename ValueOf>
glm::vec4 valueAt(const Dab& dab, const ValueOf& value_of) {
  return glm::mat3x4(value_of(*dab.source[0]), value_of(*dab.source[1]), value_of(*dab.source[2])) * dab.hit->shares;
}

glm::vec4 uvsOf(const Vertex& vertex) {
  return {format::dequantizeUv(vertex.uv), format::dequantizeUv(vertex.second_uv)};
}

class FacePainter {
 public:
  FacePainter(const Face& face, std::span<const Likeness::Match> matches, const Outside& outside)
      : face_(face), outside_(&outside), mesh_(&outside.subject().mesh()) {
    const Triangle triangle{face[0].position, face[1].position, face[2].position};
    for (const auto& [hit, is_back] : someOf(matches, kMostFitted)) {
      dabs_.push_back({.hit = hit,
                       .source = builder::cornersOf(outside.subject().patch(), hit->triangle),
                       .shares = nearestShares(outside.rays().pointAt(hit->spot, hit->depth), triangle),
                       .is_turned = is_back != (hit->slant > 0.0F)});
    }
  }

  Face paint() && {
    const bool is_two_sided = outside_->subject().isTwoSided(face_[0]);
    for (const std::uint32_t material : byCount(dabs_, [](const Dab& dab) { return dab.source[0]->material; })) {
      if (is_two_sided && !mesh_->materials[material].isBuiltTwoSided()) continue;
      std::vector<Dab> own;
      std::ranges::copy_if(dabs_, std::back_inserter(own),
                           [&](const Dab& dab) { return dab.source[0]->material == material; });
      Face face = layOnMaps(own);
      shade(face, own);
      const bool is_held_to_one_side = !is_two_sided && mesh_->materials[material].isBuiltTwoSided();
      for (Vertex& corner : face) corner.flags = is_held_to_one_side ? format::kOneSidedFace : 0;
      return face;
    }
    return face_;
  }

 private:
  /// The face with all of the dab's attributes, at every corner.
  [[nodiscard]] Face filledFrom(const Dab& dab) const {
    Face face;
    for (std::size_t i = 0; i < 3; ++i) {
      face[i] = *dab.source[0];
      face[i].position = face_[i].position;
      if (dab.is_turned) std::swap(face[i].ranks.x, face[i].ranks.y);
    }
    return face;
  }

  void setUvs(Vertex& vertex, const glm::vec4& uvs) const {
    const MeshUvs::Exponents& exponents = mesh_->texturing->uvs().exponents().at(vertex.material);
    const float limit = (mesh_->attributes & layout::kAttributeWideUvs) != 0 ? format::kMaxUv : format::kMaxNarrowUv;
    const glm::vec4 within = glm::clamp(uvs, -limit, limit);
    vertex.uv = format::quantizeUv(glm::vec2(within), exponents[0]);
    if (mesh_->texturing->uvs().rows().sets() == 2)
      vertex.second_uv = format::quantizeUv({within.z, within.w}, exponents[1]);
  }

  /// The mean square by which its colours differ from those that it stands for.
  [[nodiscard]] float judge(const Face& face, std::span<const Dab> dabs) const {
    const MapColors::Face mapped = mesh_->colors->on(cornersOf(face), outside_->blur());
    float sum = 0.0F;
    for (const Dab& dab : dabs) {
      const Look off{.color =
                         outside_->subject().lookAt(cornersOf(face), mapped, dab.shares).color - dab.hit->look.color};
      sum += dot(off, off);
    }
    return sum / static_cast<float>(dabs.size());
  }

  /// At each of kUvScales. Some of `own` lie on `chart`.
  [[nodiscard]] std::vector<Face> layOnChart(std::span<const Dab> own, std::uint32_t chart) const {
    Fit fit;
    const Dab* typical = &*std::ranges::find(own, chart, [](const Dab& dab) { return dab.hit->chart; });
    for (const Dab& dab : own) {
      if (dab.hit->chart != chart) continue;
      fit.add(dab.shares, valueAt(dab, uvsOf));
      if (glm::length(dab.shares) < glm::length(typical->shares)) typical = &dab;
    }
    const glm::mat3x4 fitted = fit.solve(kUvStiffness);
    std::vector<Face> faces;
    for (const float scale : kUvScales) {
      // The mean may lie beside a chart that is not convex, so the least is about a point of it.
      const glm::vec4 middle = scale == kUvScales.back() ? valueAt(*typical, uvsOf) : fit.mean();
      Face& face = faces.emplace_back(filledFrom(*typical));
      for (int i = 0; i < 3; ++i)
        setUvs(face[static_cast<std::size_t>(i)], middle + ((fitted[i] - fit.mean()) * scale));
    }
    return faces;
  }

  /// `own` are the dabs of one material.
  [[nodiscard]] Face layOnMaps(std::span<const Dab> own) const {
    Face best = filledFrom(own.front());
    if ((mesh_->attributes & layout::kAttributeUv) == 0) return best;
    const std::vector<Dab> judged = someOf<Dab>(dabs_, kMostJudged);
    float least = std::numeric_limits<float>::max();
    const auto offer = [&](Face face) {
      shadeColors(face, own);
      if (const float misfit = judge(face, judged); misfit < (kClearlyBetter * least) - kUnseenDifference) {
        least = misfit;
        best = face;
      }
    };
    std::vector<std::uint32_t> charts = byCount(own, [](const Dab& dab) { return dab.hit->chart; });
    const bool is_textured = mesh_->texturing->isTextured(best[0]);
    charts.resize(std::min(charts.size(), is_textured ? kMostCharts : 1));
    for (const std::uint32_t chart : charts) {
      for (const Face& face : layOnChart(own, chart)) {
        if (!is_textured) return face;
        offer(face);
        if (least < kUnseenDifference) return best;
      }
    }
    if (face_[0].material == best[0].material) offer(face_);
    return best;
  }

  void shadeColors(Face& face, std::span<const Dab> own) const {
    if ((mesh_->attributes & layout::kAttributeColor) == 0) return;
    Fit fit;
    for (const Dab& dab : own)
      fit.add(dab.shares, valueAt(dab, [](const Vertex& vertex) { return glm::vec4(vertex.color); }));
    const glm::mat3x4 colors = fit.solve(kShadingStiffness);
    for (int i = 0; i < 3; ++i)
      face[static_cast<std::size_t>(i)].color = glm::round(glm::clamp(colors[i], 0.0F, 255.0F));
  }

  void shade(Face& face, std::span<const Dab> own) const {
    shadeColors(face, own);
    Fit fit;
    const auto normalOf = [](const Vertex& vertex) { return glm::vec4(format::dequantizeNormal(vertex.normal), 0.0F); };
    for (const Dab& dab : dabs_) fit.add(dab.shares, valueAt(dab, normalOf) * (dab.is_turned ? -1.0F : 1.0F));
    const glm::mat3x4 normals = fit.solve(kShadingStiffness);
    for (int i = 0; i < 3; ++i) {
      Vertex& corner = face[static_cast<std::size_t>(i)];
      // The two sides of a thin part can cancel.
      const glm::vec3 normal = glm::normalize(glm::vec3(normals[i]));
      if (isFinite(normal)) reshade(corner, normal, glm::vec4(corner.color) / 255.0F, mesh_->attributes);
    }
  }

  Face face_;
  const Outside* outside_;
  const MeshTraits* mesh_;
  std::vector<Dab> dabs_;
};

/// `uv_slack` is how far their UVs may differ.
bool areAlike(const Vertex& a, const Vertex& b, float uv_slack) {
  const bool second_agree = a.second_uv == b.second_uv;
  return a.face() == b.face() && a.deformation == b.deformation && a.ranks == b.ranks && a.tangent.y == b.tangent.y &&
         glm::dot(format::dequantizeNormal(a.normal), format::dequantizeNormal(b.normal)) >= kLikeNormals &&
         glm::distance(glm::vec4(a.color), glm::vec4(b.color)) <= kLikeColors && second_agree &&
         glm::distance(format::dequantizeUv(a.uv), format::dequantizeUv(b.uv)) <= uv_slack;
}

}  // namespace

Finish finishOf(const Face& face, const Outside& outside) {
  const Subject& subject = outside.subject();
  const MapColors::Face mapped = subject.mesh().colors->on(cornersOf(face), outside.blur());
  return {.look = subject.lookAt(cornersOf(face), mapped, glm::vec3(1.0F / 3.0F)),
          .is_two_sided = subject.isTwoSided(face[0])};
}

void refinish(Finish& finish, std::span<const Likeness::Match> matches, const Subject& subject) {
  if (matches.empty()) return;
  const std::vector<Likeness::Match> some = someOf(matches, kMostFitted);
  const auto cornerOf = [&](const Likeness::Match& match) -> const Vertex& {
    return *builder::cornersOf(subject.patch(), match.hit->triangle)[0];
  };
  // A face has one material, so it cannot take on the mean of several.
  const std::uint32_t material =
      byCount(some, [&](const Likeness::Match& match) { return cornerOf(match).material; }).front();
  std::vector<Likeness::Match> own;
  std::ranges::copy_if(some, std::back_inserter(own),
                       [&](const Likeness::Match& match) { return cornerOf(match).material == material; });
  Look sum;
  for (const auto& [hit, is_back] : own) sum += is_back ? hit->look.turned() : hit->look;
  finish.look = sum * (1.0F / static_cast<float>(own.size()));
  finish.chart = subject.mesh().texturing->isTextured(cornerOf(own.front()))
                     ? byCount(own, [](const Likeness::Match& match) { return match.hit->chart; }).front()
                     : kNone;
}

void paint(Face& face, std::span<const Likeness::Match> matches, const Outside& outside) {
  if (!matches.empty()) face = FacePainter(face, matches, outside).paint();
}

Patch joinFaces(std::span<const Face> faces) {
  Patch patch;
  for (const Face& face : faces) patch.vertices.insert(patch.vertices.end(), face.begin(), face.end());
  const std::vector<std::uint32_t> points = findPoints(patch.positions());
  std::vector<std::vector<std::uint32_t>> kept(points.size());  // at each point
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const Vertex& own = patch.vertices[i];
    const auto reach = [&](std::size_t other) {
      return glm::distance(format::dequantizeUv(own.uv), format::dequantizeUv(patch.vertices[other].uv));
    };
    const float slack = kLikeUvs * std::min(reach(nextCorner(i)), reach(nextCorner(nextCorner(i))));
    std::vector<std::uint32_t>& others = kept[points[i]];
    const auto found =
        std::ranges::find_if(others, [&](std::uint32_t other) { return areAlike(own, patch.vertices[other], slack); });
    patch.indices.push_back(found != others.end() ? *found : others.emplace_back(i));
  }
  patch.tidy();
  return patch;
}

}  // namespace myr::builder::proxy
