// A building is one grid, wrapped around its plan and folded over its roof. Lines of the grid come in close pairs at
// the edges of windows and mouldings, so the surface has sharp steps but no seams.
#include "demos/building.h"

#include <array>
#include <numbers>

#include "demos/noise.h"

namespace app::demos {
namespace {

constexpr float kFloorHeight = 3.6F;
constexpr float kBevel = 0.012F;  ///< Of a bay or a floor.

/// A line of the grid within one bay or floor.
struct Line {
  float along = 0.0F;
  float recess = 0.0F;  ///< 0 in the wall, 1 on the glass, and between for its frame.
};

struct Column {
  glm::vec2 place{0.0F};
  glm::vec2 out{0.0F};
  float recess = 0.0F;
  float pier = 0.0F;
  std::uint32_t bay = 0;
};

struct Row {
  float height = 0.0F;
  float scale = 1.0F;  ///< Of the plan.
  float recess = 0.0F;
  float piers = 0.0F;
  glm::vec3 color{0.0F};
  std::uint32_t floor = 0;
};

struct Style {
  Style(Random& random, std::uint32_t floors) {
    constexpr std::array<glm::vec3, 8> kWalls{{{0.52F, 0.45F, 0.35F},
                                               {0.36F, 0.13F, 0.08F},
                                               {0.6F, 0.58F, 0.54F},
                                               {0.45F, 0.3F, 0.17F},
                                               {0.2F, 0.21F, 0.23F},
                                               {0.58F, 0.5F, 0.42F},
                                               {0.42F, 0.2F, 0.13F},
                                               {0.33F, 0.37F, 0.4F}}};
    constexpr std::array<glm::vec3, 4> kRoofs{
        {{0.1F, 0.11F, 0.13F}, {0.3F, 0.1F, 0.05F}, {0.12F, 0.28F, 0.22F}, {0.2F, 0.19F, 0.18F}}};
    const bool tower = floors > 20;
    wall = kWalls[random.below(kWalls.size())] * random.between(0.85F, 1.15F);
    roof = kRoofs[random.below(kRoofs.size())];
    glass = glm::mix(glm::vec3(0.02F, 0.035F, 0.06F), glm::vec3(0.06F, 0.17F, 0.28F),
                     tower ? random.between(0.3F, 1.0F) : 0.1F);
    half_size = kBuildingReach * glm::vec2{random.between(0.78F, 0.92F), random.between(0.78F, 0.92F)};
    chamfer = random.below(3) == 0 ? random.between(3.0F, 7.0F) : 0.0F;
    bay_width = random.between(2.9F, 3.9F);
    window = tower ? glm::vec2{random.between(0.55F, 0.76F), random.between(0.55F, 0.7F)}
                   : glm::vec2{random.between(0.38F, 0.56F), 0.54F};
    pier = random.below(2) == 0 ? random.between(0.12F, 0.35F) : 0.0F;
    tier_floors = tower ? (floors / (2 + random.below(3))) + 1 : floors;
    roof_height = tower ? random.between(2.0F, 9.0F) * random.between(1.0F, 4.0F) : random.between(1.5F, 6.0F);
  }

  glm::vec3 wall{};
  glm::vec3 roof{};
  glm::vec3 glass{};
  glm::vec2 half_size{};
  glm::vec2 window{};  ///< Its share of a bay and of a floor.
  float chamfer;
  float bay_width;
  float pier;
  float roof_height;
  std::uint32_t tier_floors;
};

/// Across a window that takes `share` of the way, with a bar at `bar` of it.
std::vector<Line> windowLines(float share, float bar) {
  const float from = 0.5F - (share / 2.0F);
  const float middle = from + (bar * share);
  const float to = from + share;
  return {{from - kBevel, 0.0F},
          {from, 1.0F},
          {middle - (2.0F * kBevel), 1.0F},
          {middle - kBevel, 0.6F},
          {middle + kBevel, 0.6F},
          {middle + (2.0F * kBevel), 1.0F},
          {to, 1.0F},
          {to + kBevel, 0.0F}};
}

std::vector<Column> makeColumns(const Style& style) {
  std::vector<glm::vec2> corners;
  for (const glm::vec2 sign : {glm::vec2(1, 1), {1, -1}, {-1, -1}, {-1, 1}}) {
    const glm::vec2 cut = sign.x == sign.y ? glm::vec2(style.chamfer, 0.0F) : glm::vec2(0.0F, style.chamfer);
    corners.push_back(sign * (style.half_size - cut));
    if (style.chamfer > 0.0F) corners.push_back(sign * (style.half_size - glm::vec2(cut.y, cut.x)));
  }

  std::vector<Column> columns;
  std::uint32_t bay = 0;
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const glm::vec2 run = corners[(side + 1) % corners.size()] - corners[side];
    const auto bays = static_cast<std::uint32_t>(glm::max(std::round(glm::length(run) / style.bay_width), 1.0F));
    for (std::uint32_t i = 0; i < bays; ++i, ++bay) {
      const auto add = [&](const Line& line, float pier) {
        const glm::vec2 place = corners[side] + (run * (static_cast<float>(i) + line.along) / static_cast<float>(bays));
        columns.push_back({place, glm::normalize(glm::vec2(-run.y, run.x)), line.recess, pier, bay});
      };
      add({0.0F}, i > 0 ? style.pier : 0.0F);
      add({0.07F}, i > 0 ? style.pier : 0.0F);
      add({0.07F + kBevel}, 0.0F);
      for (const Line& line : windowLines(style.window.x, 0.5F)) add(line, 0.0F);
      add({0.93F - kBevel}, 0.0F);
      add({0.93F}, i + 1 < bays ? style.pier : 0.0F);
    }
  }
  return columns;
}

/// One floor from the band at its foot, with the gaps between its lines filled by `courses` of masonry.
void addFloor(const Style& style, const Row& foot, std::uint32_t courses, std::vector<Row>& rows) {
  std::vector<Line> lines = windowLines(style.window.y, 0.7F);
  lines.insert(lines.begin(), {0.07F + kBevel, 0.0F});
  lines.push_back({1.0F - kBevel, 0.0F});
  const auto add = [&](float along, float recess, float flare, float shade) {
    rows.push_back({foot.height + (along * kFloorHeight), foot.scale * (1.0F + flare), recess, 1.0F, style.wall * shade,
                    foot.floor});
  };
  add(0.0F, 0.0F, 0.008F, 1.1F);
  add(0.07F, 0.0F, 0.008F, 1.15F);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    add(lines[i].along, lines[i].recess, 0.0F, 1.0F);
    const float gap = i + 1 < lines.size() ? lines[i + 1].along - lines[i].along : 0.0F;
    const auto count = static_cast<std::uint32_t>(gap * static_cast<float>(courses));
    for (std::uint32_t course = 1; course <= count; ++course) {
      const bool joint = course % 3 == 0;
      add(lines[i].along + (gap * static_cast<float>(course) / static_cast<float>(count + 1)), lines[i].recess,
          joint ? -0.0012F : 0.0F, joint ? 0.9F : 1.0F);
    }
  }
}

/// A cornice and a parapet, ending on the terrace behind them.
void addCornice(const Style& style, Row& at, std::vector<Row>& rows) {
  constexpr std::array<glm::vec2, 8> kProfile{{{0.0F, 1.0F},
                                               {0.05F, 1.018F},
                                               {0.35F, 1.018F},
                                               {0.6F, 1.05F},
                                               {0.85F, 1.05F},
                                               {0.88F, 1.0F},
                                               {1.6F, 1.0F},
                                               {1.6F, 0.97F}}};
  for (const glm::vec2 step : kProfile) {
    rows.push_back(
        {.height = at.height + step.x, .scale = at.scale * step.y, .color = style.wall * (0.8F + (0.25F * step.x))});
  }
  at.height += 0.9F;
  rows.push_back({.height = at.height, .scale = at.scale * 0.968F, .color = style.roof});
}

std::vector<Row> makeRows(const Style& style, std::uint32_t floors, std::uint32_t courses) {
  std::vector<Row> rows{{.height = -2.0F, .color = style.wall}};
  Row at{.height = 0.4F};
  for (at.floor = 0; at.floor < floors; ++at.floor) {
    addFloor(style, at, courses, rows);
    at.height += kFloorHeight;
    if ((at.floor + 1) % style.tier_floors != 0 && at.floor + 1 != floors) continue;
    addCornice(style, at, rows);
    at.scale *= 0.84F;
    rows.push_back({.height = at.height, .scale = at.scale * 1.02F, .color = style.roof});
  }
  for (const glm::vec2 step : {glm::vec2(0.02F, 1.0F), {0.3F, 0.86F}, {0.42F, 0.4F}, {0.6F, 0.12F}, {1.0F, 0.0F}}) {
    rows.push_back(
        {.height = at.height + (step.x * style.roof_height), .scale = at.scale * step.y, .color = style.roof});
  }
  return rows;
}

}  // namespace

Mesh makeBuilding(std::uint64_t seed, std::uint32_t floors, std::uint32_t triangles, std::uint32_t material) {
  Random random(seed);
  const Style style(random, floors);
  const std::vector<Column> columns = makeColumns(style);
  std::vector<Row> rows;
  for (std::uint32_t courses = 0; 2 * columns.size() * rows.size() < triangles; ++courses) {
    rows = makeRows(style, floors, courses);
  }

  Mesh mesh{.name = "building"};
  mesh.addGrid({columns.size(), rows.size() - 1}, material, [&](std::uint32_t i, std::uint32_t j) {
    const Column& column = columns[i % columns.size()];
    const Row& row = rows[j];
    const float recess = glm::min(column.recess, row.recess);
    const glm::vec2 place = (column.place + (column.out * ((column.pier * row.piers) - (0.3F * recess)))) * row.scale;
    const float pane =
        Random(seed ^ (std::uint64_t{column.bay} * 977U) ^ (std::uint64_t{row.floor} << 32U)).between(0.7F, 1.5F);
    const glm::vec3 color = recess == 1.0F ? style.glass * pane : glm::mix(row.color, glm::vec3(0.4F), recess);
    // Streets see little of the sky.
    return Point{{place.x, row.height, place.y},
                 color * glm::mix(0.45F, 1.0F, glm::smoothstep(-6.0F, 26.0F, row.height))};
  });
  return mesh;
}

}  // namespace app::demos
