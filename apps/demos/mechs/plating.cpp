#include "demos/mechs/plating.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <optional>
#include <span>

namespace app::demos::mechs {
namespace {

using Quad = std::array<std::uint32_t, 4>;

/// One contour of a relief, in units of its reach.
struct Ring {
  float inset;
  float height;
  std::optional<Material> inside;  ///< Default: the plate's.
};

/// What is pressed into one cell of a plate.
struct Relief {
  std::span<const Ring> rings;
  float reach;  ///< The radius of its corners in metres, or 0 if it is round.
};

constexpr auto kRivetRings = std::to_array<Ring>({{0.42F, 0.0F}, {0.5F, 0.0F}, {0.58F, 0.24F}, {0.8F, 0.36F}});
constexpr auto kSlotRings = std::to_array<Ring>({{0.1F, 0.0F}, {0.25F, 0.0F, kFrame}, {0.45F, -0.9F, kFrame}});
constexpr auto kHatchRings = std::to_array<Ring>(
    {{0.05F, 0.0F}, {0.15F, 0.0F}, {0.3F, -0.3F}, {0.45F, -0.3F}, {0.6F, 0.12F}, {0.75F, 0.18F}, {0.9F, 0.18F}});
constexpr auto kLampRings =
    std::to_array<Ring>({{0.02F, 0.0F}, {0.1F, 0.0F, kFrame}, {0.25F, -0.3F, kVisor}, {0.8F, -0.1F, kVisor}});
constexpr auto kPortRings = std::to_array<Ring>({{0.1F, 0.0F},
                                                 {0.18F, 0.0F, kFrame},
                                                 {0.24F, -0.7F, kFrame},
                                                 {0.36F, -0.7F, kTrim},
                                                 {0.5F, -0.1F, kTrim},
                                                 {0.85F, 0.3F, kTrim}});

constexpr Relief kRivet{kRivetRings, 0.0F};
constexpr Relief kSlot{kSlotRings, 0.06F};
constexpr Relief kHatchRelief{kHatchRings, 0.08F};
constexpr Relief kLampRelief{kLampRings, 0.08F};
constexpr Relief kPort{kPortRings, 0.0F};

/// Across a plate's rim: the distance from the cage's edge, and the height, in units of the bevel. The last step is
/// level, which keeps the bevel's normals off the plate's face.
constexpr auto kRim = std::to_array<glm::vec2>({{0.4F, 0.0F}, {0.7F, 0.8F}, {1.3F, 1.1F}, {1.6F, 1.1F}});
constexpr std::uint32_t kRimCells = kRim.size() - 1;
constexpr float kCell = 0.15F;
/// From this detail on, plain plates have panel lines.
constexpr float kScribedDetail = 1.5F;
/// Across a panel line: the distance from its middle, and the depth, in metres.
constexpr auto kGroove = std::to_array<glm::vec2>({{0.014F, 0.0F}, {0.009F, 0.0F}, {0.004F, 0.014F}});

class Plate {
 public:
  Plate(Mesh& mesh, const Quad& corners, Material material, Finish finish, float detail)
      : mesh_(&mesh),
        material_(material),
        finish_(finish),
        detail_(detail),
        scale_(1.0F / std::sqrt(std::max(detail, 1.0F))) {
    std::ranges::transform(corners, cage_.begin(), [&](std::uint32_t corner) { return mesh.positions[corner]; });
    normal_ = glm::normalize(glm::cross(cage_[2] - cage_[0], cage_[3] - cage_[1]));
    size_ = glm::vec2(glm::distance(cage_[0] + cage_[3], cage_[1] + cage_[2]),
                      glm::distance(cage_[0] + cage_[1], cage_[3] + cage_[2])) /
            2.0F;
    const float least = std::min(size_.x, size_.y);
    bevel_ = std::min(0.03F, 0.1F * least);
    if (finish != Finish::kLamp && least < scale_ * (finish == Finish::kHatch ? 0.55F : 0.3F)) finish_ = Finish::kPlain;
    if (finish_ == Finish::kPlain || finish_ == Finish::kRivets) crown_ = 0.03F * least;
    lines_ = {divide(0), divide(1)};
  }

  void build(const Quad& corners) {
    first_ = static_cast<std::uint32_t>(mesh_->positions.size());
    for (const glm::vec2& row : lines_[1]) {
      for (const glm::vec2& column : lines_[0]) addPoint({column.x, row.x}, std::min(column.y, row.y));
    }
    const glm::uvec2 cells(lines_[0].size() - 1, lines_[1].size() - 1);
    for (std::uint32_t y = 0; y < cells.y; ++y) {
      for (std::uint32_t x = 0; x < cells.x; ++x)
        fill({x, y}, reliefOf(glm::uvec2(x, y) - kRimCells, cells - (2 * kRimCells)));
    }
    addSkirt(corners, cells);
  }

 private:
  /// The grid's lines across one axis: where each is, and how high.
  [[nodiscard]] std::vector<glm::vec2> divide(int axis) const {
    const float start = bevel_ * kRim.back().x;
    const float length = size_[axis] - (2.0F * start);
    const auto evenly = [&](float cell) {
      std::vector<float> places(static_cast<std::size_t>(std::max(std::round(length / cell), 1.0F)) - 1);
      for (std::size_t i = 0; i < places.size(); ++i) {
        places[i] = length * static_cast<float>(i + 1) / static_cast<float>(places.size() + 1);
      }
      return places;
    };
    std::vector<float> inner;
    if (finish_ == Finish::kPlain) inner = evenly(1.7F * kCell / detail_);
    if (finish_ == Finish::kRivets || (finish_ == Finish::kVents && axis == 1)) inner = evenly(0.9F * scale_ * kCell);
    if (finish_ == Finish::kPorts) inner = evenly(2.0F * kCell);
    if (finish_ == Finish::kHatch) inner = {0.8F * scale_ * kCell, length - (0.8F * scale_ * kCell)};

    std::vector<glm::vec2> lines;
    lines.reserve(inner.size() + (2 * kRim.size()));
    for (const glm::vec2& step : kRim) lines.push_back(bevel_ * step);
    for (const float place : inner) lines.emplace_back(start + place, top());
    for (std::size_t i = kRim.size(); i-- > 0;) lines.emplace_back(size_[axis] - lines[i].x, lines[i].y);
    if (finish_ == Finish::kPlain && detail_ >= kScribedDetail && length > 2.5F * kCell)
      scribe(lines, start + ((axis == 0 ? 0.74F : 0.3F) * length));
    return lines;
  }

  void scribe(std::vector<glm::vec2>& lines, float place) const {
    std::erase_if(lines, [&](glm::vec2 line) { return std::abs(line.x - place) < 2.0F * kGroove.front().x; });
    for (const glm::vec2& step : kGroove) {
      for (const float side : {-1.0F, 1.0F}) lines.emplace_back(place + (side * step.x), top() - step.y);
    }
    std::ranges::sort(lines, {}, [](glm::vec2 line) { return line.x; });
  }

  /// For one of the cells within the rim, or none.
  [[nodiscard]] const Relief* reliefOf(glm::uvec2 cell, glm::uvec2 count) const {
    if (cell.x >= count.x || cell.y >= count.y) return nullptr;
    const glm::uvec2 from_edge = glm::min(cell, count - 1U - cell);
    switch (finish_) {
      case Finish::kRivets:
        return from_edge.x == 0 && from_edge.y % 2 == 0 ? &kRivet : nullptr;
      case Finish::kHatch:
        if (from_edge.x != from_edge.y) return nullptr;
        return from_edge.x == 0 ? &kRivet : &kHatchRelief;
      case Finish::kVents:
        return &kSlot;
      case Finish::kLamp:
        return &kLampRelief;
      case Finish::kPorts:
        return &kPort;
      default:
        return nullptr;
    }
  }

  [[nodiscard]] float top() const { return bevel_ * kRim.back().y; }
  [[nodiscard]] std::uint32_t pointAt(glm::uvec2 place) const {
    return first_ + (place.y * static_cast<std::uint32_t>(lines_[0].size())) + place.x;
  }

  std::uint32_t addPoint(glm::vec2 place, float height) {
    const glm::vec2 t = place / size_;
    const glm::vec2 arch = 4.0F * t * (1.0F - t);
    const glm::vec3 base = glm::mix(glm::mix(cage_[0], cage_[1], t.x), glm::mix(cage_[3], cage_[2], t.x), t.y);
    return mesh_->addPosition(base + (normal_ * (height + (crown_ * arch.x * arch.y))));
  }

  void fill(glm::uvec2 cell, const Relief* relief) {
    const Quad quad{pointAt(cell), pointAt(cell + glm::uvec2(1, 0)), pointAt(cell + 1U),
                    pointAt(cell + glm::uvec2(0, 1))};
    if (relief == nullptr) {
      mesh_->addQuad({quad[0], quad[1], quad[2], quad[3]}, material_);
      return;
    }
    const glm::vec2 low(lines_[0][cell.x].x, lines_[1][cell.y].x);
    const glm::vec2 high(lines_[0][cell.x + 1].x, lines_[1][cell.y + 1].x);
    press(*relief, quad, (low + high) / 2.0F, (high - low) / 2.0F);
  }

  /// Fills a cell with rounded rectangles, one within another.
  void press(const Relief& relief, const Quad& quad, glm::vec2 center, glm::vec2 half_size) {
    const float least = std::min(half_size.x, half_size.y);
    const float unit = relief.reach > 0.0F ? std::min(relief.reach, least) : least;
    const glm::vec2 straight = relief.reach > 0.0F ? half_size - unit : glm::vec2(0.0F);
    const std::uint32_t a_corner = std::max(static_cast<std::uint32_t>(3.0F * detail_), 1U);
    const std::uint32_t around = 4 * a_corner;

    const auto first = static_cast<std::uint32_t>(mesh_->positions.size());
    for (const Ring& ring : relief.rings) {
      for (std::uint32_t i = 0; i < around; ++i) {
        const float angle = glm::two_pi<float>() * (static_cast<float>(i) + 0.5F) / static_cast<float>(around);
        const glm::vec2 out(-std::cos(angle), -std::sin(angle));
        addPoint(center + (glm::sign(out) * straight) + (out * unit * (1.0F - ring.inset)),
                 top() + (unit * ring.height));
      }
    }
    const std::uint32_t middle = addPoint(center, top() + (unit * relief.rings.back().height));

    for (std::uint32_t i = 0; i < around; ++i) {
      std::uint32_t from = first + i;
      std::uint32_t to = first + ((i + 1) % around);
      const std::uint32_t corner = quad[i / a_corner];
      mesh_->addTriangle({corner, to, from}, material_);
      if ((i + 1) % a_corner == 0) mesh_->addTriangle({corner, quad[((i + 1) / a_corner) % 4], to}, material_);
      for (const Ring& ring : relief.rings.first(relief.rings.size() - 1)) {
        mesh_->addQuad({from, to, to + around, from + around}, ring.inside.value_or(material_));
        from += around;
        to += around;
      }
      mesh_->addTriangle({from, to, middle}, relief.rings.back().inside.value_or(material_));
    }
  }

  /// Joins the grid's border to the cage's corners.
  void addSkirt(const Quad& corners, glm::uvec2 cells) {
    constexpr std::array<glm::ivec2, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    glm::ivec2 at(0);
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const std::uint32_t count = cells[static_cast<int>(side % 2)];
      const std::uint32_t next = corners[(side + 1) % corners.size()];
      for (std::uint32_t i = 0; i < count; ++i, at += kSteps[side]) {
        if (i == count / 2) mesh_->addTriangle({corners[side], next, pointAt(at)}, material_);
        mesh_->addTriangle({i < count / 2 ? corners[side] : next, pointAt(at + kSteps[side]), pointAt(at)}, material_);
      }
    }
  }

  Mesh* mesh_;
  Material material_;
  Finish finish_;
  float detail_;
  float scale_;  ///< Of rivets and slots, which get finer past the usual detail.
  std::array<glm::vec3, 4> cage_{};
  glm::vec3 normal_{};
  glm::vec2 size_{};
  float bevel_ = 0.0F;
  float crown_ = 0.0F;
  std::array<std::vector<glm::vec2>, 2> lines_;
  std::uint32_t first_ = 0;
};

}  // namespace

void addPlate(Mesh& mesh, const std::array<std::uint32_t, 4>& corners, Material material, Finish finish, float detail) {
  const bool stripe = finish == Finish::kStripe;
  const Material other = material == kTrim ? kArmour : kTrim;
  Plate(mesh, corners, stripe ? other : material, stripe ? Finish::kRivets : finish, detail).build(corners);
}

}  // namespace app::demos::mechs
