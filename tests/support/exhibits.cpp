#include "support/exhibits.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace test {
namespace {

constexpr glm::u8vec3 kGreen{0, 255, 0};
constexpr glm::u8vec3 kYellow{255, 255, 0};
constexpr glm::u8vec3 kBlack{0, 0, 0};

void append(Mesh& whole, const Mesh& part) {
  const auto first = static_cast<std::uint32_t>(whole.positions.size());
  whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
  for (std::size_t i = 0; i < part.triangles.size(); ++i)
    whole.addTriangle(part.triangles[i] + first, part.materials[i]);
}

Mesh makeBumpyBall(std::uint32_t cells, float radius, float phase, std::uint32_t material) {
  Mesh mesh;
  mesh.addClosedShape(cells, material, [&](const glm::vec3& on_cube) {
    const glm::vec3 way = glm::normalize(on_cube);
    return app::demos::Point{way * radius * (1.0F + (0.1F * app::demos::noise((2.5F * way) + phase)))};
  });
  mesh.colors.clear();
  return mesh;
}

/// From -1 to 1, and the same on opposite sides of the unit square.
float wavesAt(glm::vec2 at, glm::vec2 phase) {
  const glm::vec2 waves = glm::sin((glm::two_pi<float>() * glm::vec2(2.0F, 3.0F) * glm::fract(at)) + (3.0F * phase));
  return waves.x * waves.y;
}

void addBox(Mesh& mesh, const glm::vec3& middle, const glm::vec3& half, std::uint32_t material) {
  mesh.addClosedShape(1, material,
                      [&](const glm::vec3& on_cube) { return app::demos::Point{middle + (on_cube * half)}; });
}

}  // namespace

void addSheet(Mesh& mesh, glm::uvec2 cells, std::uint32_t material, const std::function<glm::vec3(glm::vec2)>& place) {
  mesh.addGrid(cells, material, [&](std::uint32_t column, std::uint32_t row) {
    return app::demos::Point{place(glm::vec2(column, row) / glm::vec2(cells))};
  });
  mesh.colors.clear();
}

void addTube(Mesh& mesh, glm::uvec2 cells, float radius, std::uint32_t material,
             const std::function<glm::vec3(float)>& path) {
  addSheet(mesh, cells, material, [&](glm::vec2 at) {
    const glm::vec3 along = glm::normalize(path(at.y + 0.01F) - path(at.y - 0.01F));
    const glm::vec3 right = glm::normalize(glm::cross(along, glm::vec3(0.31F, 0.23F, 0.92F)));
    const float angle = glm::two_pi<float>() * glm::fract(at.x);
    return path(at.y) + (radius * ((right * std::cos(angle)) + (glm::cross(along, right) * std::sin(angle))));
  });
}

Exhibits::Exhibits(std::uint64_t seed) : random(seed) {}

std::uint32_t Exhibits::addPaint(glm::u8vec3 color, bool two_sided) {
  const glm::vec3 linear = glm::vec3(color) / 255.0F;
  return model.addMaterial(
      {.base_color = {linear.r, linear.g, linear.b, 1.0F}, .double_sided = two_sided, .unlit = true});
}

void Exhibits::show(Mesh mesh, const glm::dmat4& transform) {
  model.place(model.addMesh(std::move(mesh)), placement * transform);
}

void Exhibits::showInRows(Mesh mesh, std::uint32_t count) {
  const std::uint32_t index = model.addMesh(std::move(mesh));
  for (std::uint32_t i = 0; i < count * count; ++i) {
    const glm::dvec2 corner = (glm::dvec2(glm::uvec2(i % count, i / count)) * (2.0 / count)) - 1.0;
    model.place(index, glm::translate(placement, glm::dvec3(corner, 0.0)));
  }
}

void Exhibits::showLayers(std::vector<Mesh> layers, bool in_one_mesh) {
  while (in_one_mesh && layers.size() > 1) {
    append(layers.front(), layers.back());
    layers.pop_back();
  }
  for (Mesh& layer : layers) show(std::move(layer));
}

std::function<float(glm::vec2)> Exhibits::makeHills() {
  return [phase = random.between(0.0F, 50.0F), height = random.between(0.08F, 0.25F)](glm::vec2 at) {
    return height * app::demos::fractalNoise({1.5F * at, phase}, 3);
  };
}

void Exhibits::addTerrainTiles() {
  constexpr std::uint32_t kTiles = 3;
  const auto hills = makeHills();
  const std::uint32_t cells = 16 + random.below(16);
  const std::uint32_t material = addPaint(kGreen, random.below(2) == 0);
  const float wobble = random.below(2) == 0 ? 0.0F : 0.03F;
  for (std::uint32_t i = 0; i < kTiles * kTiles; ++i) {
    Mesh tile;
    addSheet(tile, glm::uvec2(cells), material, [&](glm::vec2 at) {
      const glm::vec2 place = (2.0F * (glm::vec2(glm::uvec2(i % kTiles, i / kTiles)) + at) / float{kTiles}) - 1.0F;
      return glm::vec3(place + (wobble * glm::sin(11.0F * glm::vec2(place.y, place.x))), hills(place));
    });
    show(std::move(tile));
  }
}

void Exhibits::addModularPanels() {
  const glm::vec2 phase = randomPoint(random);
  Mesh panel;
  addSheet(panel, glm::uvec2(24 + random.below(16)), addPaint(kYellow),
           [&](glm::vec2 at) { return glm::vec3(at / 2.0F, 0.02F * wavesAt(at, phase)); });
  showInRows(std::move(panel), 4);
}

void Exhibits::addScanInChunks() {
  const Mesh ball = makeBumpyBall(28, 0.9F, random.between(0.0F, 50.0F), addPaint(kGreen));
  std::array<glm::vec3, 7> seeds{};
  std::ranges::generate(seeds, [&] { return glm::normalize(randomPoint(random)); });
  std::vector<Mesh> chunks(seeds.size(), Mesh{.positions = ball.positions});
  for (const glm::uvec3& corners : ball.triangles) {
    const auto* nearest = std::ranges::max_element(
        seeds, {}, [&](const glm::vec3& seed) { return glm::dot(seed, ball.positions[corners.x]); });
    chunks[static_cast<std::size_t>(nearest - seeds.data())].addTriangle(corners, ball.materials.front());
  }
  std::erase_if(chunks, [](const Mesh& chunk) { return chunk.triangles.empty(); });
  showLayers(std::move(chunks), false);
}

void Exhibits::addBlocks(bool are_thin) {
  const glm::vec2 phase = randomPoint(random);
  const float half = are_thin ? random.between(0.002F, 0.006F) : random.between(0.02F, 0.04F);
  Mesh block;
  block.addClosedShape(12 + random.below(8), addPaint(kYellow), [&](const glm::vec3& on_cube) {
    const glm::vec2 at = (glm::vec2(on_cube) + 1.0F) / 2.0F;
    const float carving = 0.015F * wavesAt(at, phase) * (are_thin ? 1.0F : on_cube.z);
    return app::demos::Point{glm::vec3(at / 4.0F, (half * on_cube.z) + carving)};
  });
  block.colors.clear();
  showInRows(std::move(block), 8);
}

void Exhibits::addColumns() {
  constexpr int kRings = 4;
  constexpr float kRadius = 0.13F;
  constexpr std::uint32_t kCells = 10;
  const float turn = random.between(0.1F, 0.4F);
  const auto cornerAt = [&](int i) {
    const float angle = turn + (glm::pi<float>() / 3.0F * static_cast<float>(i % 6));
    return kRadius * glm::vec2(std::cos(angle), std::sin(angle));
  };
  const auto heightAt = [&](glm::vec2 at) { return 0.02F + (0.01F * std::sin(60.0F * at.x) * std::cos(50.0F * at.y)); };
  const std::uint32_t material = addPaint(kGreen);
  Mesh column;
  for (int i = 0; i < 6; ++i) {
    // From the middle of the front, over the side, to the middle of the back.
    addSheet(column, {(2 * kCells) + 1, kCells}, material, [&](glm::vec2 at) {
      const float row = std::round(at.x * float{(2 * kCells) + 1});
      const glm::vec2 place =
          glm::mix(cornerAt(i), cornerAt(i + 1), at.y) * (std::min(row, float{(2 * kCells) + 1} - row) / kCells);
      return glm::vec3(place, row > kCells ? -heightAt(-place) : heightAt(place));
    });
  }
  const std::uint32_t mesh = model.addMesh(std::move(column));
  for (int a = -kRings; a <= kRings; ++a) {
    for (int b = std::max(-kRings, -kRings - a); b <= std::min(kRings, kRings - a); ++b) {
      const glm::dvec2 place = (glm::dvec2(cornerAt(0) + cornerAt(1)) * static_cast<double>(a)) +
                               (glm::dvec2(cornerAt(1) + cornerAt(2)) * static_cast<double>(b));
      model.place(mesh, glm::translate(placement, glm::dvec3(place, 0.0)));
    }
  }
}

void Exhibits::addWaterTiles() {
  const glm::vec2 phase = randomPoint(random);
  const MyrMaterial water{.alpha_mode = MYR_ALPHA_BLEND, .base_color = {0.0F, 0.0F, 0.5F, 0.6F}, .unlit = true};
  Mesh tile;
  addSheet(tile, glm::uvec2(24 + random.below(16)), model.addMaterial(water),
           [&](glm::vec2 at) { return glm::vec3(at / 2.0F, 0.012F * wavesAt(at, phase)); });
  showInRows(std::move(tile), 4);
  Mesh wall;
  addSheet(wall, {1, 1}, addPaint(kGreen), [](glm::vec2 at) { return glm::vec3((2.0F * at) - 1.0F, -0.1F); });
  show(std::move(wall));
}

void Exhibits::addPileOfShields() {
  const std::array paints{addPaint(kGreen, true), addPaint(kYellow, true), addPaint(kBlack, true),
                          addPaint({0, 255, 255}, true)};
  for (std::size_t i = 0; i < 12; ++i) {
    const glm::dmat4 moved = glm::translate(glm::dmat4(1.0), randomPoint(random) * glm::dvec3(0.4, 0.4, 0.12));
    const glm::dmat4 turned = glm::rotate(moved, double{random.between(0.0F, 0.3F)}, randomPoint(random));
    Mesh shield = makeBumpyBall(4, 0.6F, random.between(0.0F, 50.0F), paints[i % paints.size()]);
    for (glm::vec3& position : shield.positions) position.z *= 0.2F;
    show(std::move(shield), turned);
  }
}

void Exhibits::addHullWithContents(Hull hull) {
  std::vector<Mesh> parts(2);
  parts[0].addClosedShape(8, addPaint(kGreen, hull == Hull::kTwoSided),
                          [](const glm::vec3& on_cube) { return app::demos::Point{glm::normalize(on_cube)}; });
  if (hull == Hull::kOpen) {
    std::erase_if(parts[0].triangles, [&](const glm::uvec3& each) { return parts[0].positions[each.x].z < -0.9F; });
    parts[0].materials.resize(parts[0].triangles.size());
  }
  const std::uint32_t paint = addPaint(kHiddenColor);
  for (int i = 0; i < 60; ++i) {
    const float radius = random.between(0.08F, 0.25F);
    glm::vec3 middle = glm::vec3(glm::normalize(randomPoint(random))) * (0.96F - radius);
    if (hull == Hull::kOpen) middle.z = std::abs(middle.z);
    parts[1].addClosedShape(3, paint, [&](const glm::vec3& on_cube) {
      return app::demos::Point{middle + (radius * glm::normalize(on_cube))};
    });
  }
  showLayers(std::move(parts), random.below(2) == 0);
}

void Exhibits::addDecalledHull(bool has_atlas) {
  static constexpr std::array kColors{kGreen, kRoadColor, kMarkColor, kBlack};
  const auto cellAt = [](glm::uvec2 texel) { return glm::u8vec4(kColors[texel.x / 64], 255); };
  const MyrMap atlas{.present = true,
                     .image = model.addImage({256, 64}, MYR_IMAGE_COLOR, cellAt),
                     .transform = {{1.0F, 0.0F}, {0.0F, 1.0F}, {0.0F, 0.0F}}};
  const std::uint32_t mapped = model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = atlas});
  std::array<std::uint32_t, kColors.size()> paints{};
  std::ranges::transform(kColors, paints.begin(),
                         [&](glm::u8vec3 color) { return has_atlas ? mapped : addPaint(color); });
  Mesh mesh;
  const auto mapTo = [&](std::size_t cell) {
    while (mesh.uvs.size() < mesh.positions.size()) {
      const glm::vec2 inside = 0.5F + (0.1F * glm::vec2(mesh.positions[mesh.uvs.size()]));
      mesh.uvs.emplace_back((static_cast<float>(cell) + inside.x) / kColors.size(), inside.y);
    }
  };
  const auto placeAt = [](glm::vec2 at, float height) { return glm::vec3(at, height - (0.3F * at.y * at.y)); };
  addSheet(mesh, {12, 12}, paints[0], [&](glm::vec2 at) { return placeAt((2.0F * at) - 1.0F, 0.0F); });
  mapTo(0);
  for (std::size_t i = 0; i < 4; ++i) {
    const glm::vec2 corner((0.45F * static_cast<float>(i)) - 0.9F, random.between(-0.3F, 0.0F));
    addSheet(mesh, {2, 6}, paints[1 + (i % 2)],
             [&](glm::vec2 at) { return placeAt(corner + (at * glm::vec2(0.35F, 0.7F)), 0.005F); });
    mapTo(1 + (i % 2));
  }
  for (std::size_t i = 0; i < 120; ++i) {
    const glm::vec2 at(random.between(-0.9F, 0.9F), random.between(-0.95F, -0.45F));
    addBox(mesh, placeAt(at, 0.0F), glm::vec3(random.between(0.01F, 0.04F)), paints[0]);
    mapTo(0);
  }
  mesh.colors.clear();
  show(std::move(mesh));
}

void Exhibits::addRibbedHull(bool are_solid) {
  constexpr std::uint32_t kAround = 64;
  const float gap = std::exp2(random.between(-10.0F, -7.0F));
  const auto placeAt = [&](float around, float x, float depth) {
    const float angle = glm::two_pi<float>() * glm::fract(around);
    const float radius = (0.7F * std::sqrt(std::max(1.0F - (x * x), 0.0F))) - depth;
    return glm::vec3(x, radius * std::cos(angle), radius * std::sin(angle));
  };
  std::vector<Mesh> parts(2);
  addSheet(parts[0], {kAround, 48}, addPaint(kGreen),
           [&](glm::vec2 at) { return placeAt(at.x, -std::cos(glm::pi<float>() * at.y), 0.0F); });
  const std::uint32_t paint = addPaint(kHiddenColor, !are_solid);
  for (int rib = -8; rib <= 8; ++rib) {
    // The corners of its section, as a step along the hull and a depth.
    const std::array<glm::vec2, 4> section{{{0.0F, 0.12F}, {0.0F, 0.0F}, {0.02F, 0.0F}, {0.02F, 0.12F}}};
    for (std::size_t i = 0; i < (are_solid ? section.size() : 1); ++i) {
      addSheet(parts[1], {kAround, 1}, paint, [&](glm::vec2 at) {
        const glm::vec2 corner = glm::mix(section[i], section[(i + 1) % section.size()], at.y);
        return placeAt(at.x, (0.1F * static_cast<float>(rib)) + corner.x, gap + corner.y);
      });
    }
  }
  showLayers(std::move(parts), random.below(2) == 0);
}

void Exhibits::addSkinnedBall(bool in_one_mesh) {
  const float phase = random.between(0.0F, 50.0F);
  const float gap = std::exp2(random.between(-11.0F, -7.0F));
  const bool two_sided = random.below(2) == 0;
  std::vector<Mesh> layers;
  for (std::uint32_t under = 1 + random.below(2); under > 0; --under) {
    layers.push_back(
        makeBumpyBall(20, 0.9F - (gap * static_cast<float>(under)), phase, addPaint(kHiddenColor, two_sided)));
  }
  layers.push_back(makeBumpyBall(20, 0.9F, phase, addPaint(kYellow, two_sided)));
  showLayers(std::move(layers), in_one_mesh);
}

void Exhibits::addRoadWithMarks(bool in_one_mesh) {
  constexpr std::uint32_t kCells = 64;
  const auto hills = makeHills();
  const float gap = std::exp2(random.between(-12.0F, -8.0F));
  const auto addLayer = [&](Mesh& mesh, glm::uvec2 first, glm::uvec2 cells, std::uint32_t material, float height) {
    addSheet(mesh, cells, material, [&](glm::vec2 at) {
      const glm::vec2 place = (2.0F * (glm::vec2(first) + glm::round(at * glm::vec2(cells))) / float{kCells}) - 1.0F;
      return glm::vec3(place, hills(place) + height);
    });
  };
  std::vector<Mesh> layers(3);
  addLayer(layers[0], {0, 0}, {kCells, kCells}, addPaint(kGreen), 0.0F);
  addLayer(layers[1], {18, 0}, {28, kCells}, addPaint(kRoadColor), gap);
  const std::uint32_t paint = addPaint(kMarkColor);
  for (std::uint32_t row = 2; row + 10 < kCells; row += 16) addLayer(layers[2], {27, row}, {10, 10}, paint, 2.0F * gap);
  showLayers(std::move(layers), in_one_mesh);
}

void Exhibits::addDoubledSheet(bool has_two_materials) {
  const auto hills = makeHills();
  const std::uint32_t front =
      has_two_materials ? addPaint(kYellow) : model.addMaterial(glm::vec3(0.7F), 1.0F, 0.0F, true);
  const std::uint32_t back = has_two_materials ? addPaint(kHiddenColor) : front;
  Mesh sheet;
  addSheet(sheet, glm::uvec2(48), front,
           [&](glm::vec2 at) { return glm::vec3((2.0F * at) - 1.0F, hills(2.0F * at) / 4.0F); });
  for (const glm::uvec3 corners : std::vector(sheet.triangles))
    sheet.addTriangle({corners.z, corners.y, corners.x}, back);
  show(std::move(sheet));
}

void Exhibits::addBallWithStrayVertex() {
  Mesh ball = makeBumpyBall(16, 0.9F, random.between(0.0F, 50.0F), addPaint(kGreen));
  const glm::uvec3 behind = ball.triangles.back();
  ball.addTriangle({behind.x, behind.y, ball.addPosition({0.0F, 0.0F, -std::exp2(random.between(14.0F, 30.0F))})},
                   ball.materials.front());
  show(std::move(ball));
}

void Exhibits::addRailing() {
  const std::uint32_t material = addPaint(kThinColor, random.below(2) == 0);
  const std::uint32_t sides = 4 + random.below(9);
  const float radius = random.between(0.002F, 0.004F);
  Mesh railing;
  for (int floor = 0; floor < 8; ++floor) {
    for (int bar = 0; bar < 60; ++bar) {
      const glm::vec3 foot((static_cast<float>(bar) / 30.0F) - 1.0F, (static_cast<float>(floor) / 4.0F) - 1.0F, 0.0F);
      addTube(railing, {sides, 1}, radius, material,
              [&](float along) { return foot + glm::vec3(0.0F, 0.2F * along, 0.0F); });
    }
  }
  show(std::move(railing));
}

void Exhibits::addScaffold() {
  constexpr int kBays = 8;
  const std::uint32_t material = addPaint(kThinColor);
  const float radius = random.between(0.003F, 0.006F);
  Mesh scaffold;
  for (int i = 0; i < kBays * kBays * 3; ++i) {
    const glm::vec3 joint =
        (glm::vec3(glm::ivec3(i % kBays, i / kBays % kBays, i / kBays / kBays)) * (2.0F / kBays)) - 1.0F;
    for (const glm::vec3 way : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1), glm::vec3(1, 1, 0)}) {
      addTube(scaffold, {6, 1}, radius, material, [&](float along) { return joint + (way * along * (2.0F / kBays)); });
    }
  }
  show(std::move(scaffold));
}

void Exhibits::addWires() {
  const std::uint32_t material = addPaint(kThinColor);
  Mesh wires;
  for (int i = 0; i < 40; ++i) {
    const glm::vec3 start = randomPoint(random);
    const float sag = random.between(0.1F, 0.5F);
    addTube(wires, {8, 24}, 0.004F, material, [&](float along) {
      return glm::vec3((2.0F * along) - 1.0F, start.y - (4.0F * sag * along * (1.0F - along)), start.z / 2.0F);
    });
  }
  show(std::move(wires));
}

// All of it is one piece: a sheet with most of each cell cut out.
void Exhibits::addNet() {
  constexpr std::uint32_t kLines = 2 * 32;
  const float width = random.between(0.1F, 0.25F);
  Mesh full;
  addSheet(full, glm::uvec2(kLines + 1), addPaint(kThinColor, true), [&](glm::vec2 at) {
    const glm::vec2 line = glm::round(at * float{kLines + 1});
    const glm::vec2 place = ((glm::floor(line / 2.0F) + (width * glm::mod(line, 2.0F))) * (4.0F / kLines)) - 1.0F;
    return glm::vec3(place, 0.2F * std::sin(2.0F * place.x));
  });
  Mesh net{.positions = full.positions};
  for (std::uint32_t i = 0; i < full.triangles.size(); ++i) {
    if (i / 2 % (kLines + 1) % 2 == 0 || i / 2 / (kLines + 1) % 2 == 0)
      net.addTriangle(full.triangles[i], full.materials[i]);
  }
  show(std::move(net));
}

void Exhibits::addRoofTiles() {
  const std::uint32_t material = addPaint(kYellow, true);
  const std::uint32_t count = 32 + random.below(16);
  Mesh roof;
  for (std::uint32_t i = 0; i < count * count; ++i) {
    addSheet(roof, {1, 1}, material, [&](glm::vec2 at) {
      const glm::vec2 place = glm::vec2(glm::uvec2(i % count, i / count)) + (at * glm::vec2(1.05F, 1.3F));
      return (glm::vec3(place, 0.15F * (1.0F - at.y)) * (2.0F / static_cast<float>(count))) -
             glm::vec3(1.0F, 1.0F, 0.0F);
    });
  }
  show(std::move(roof));
}

void Exhibits::addBrickWall() {
  const std::uint32_t material = addPaint(kYellow);
  const std::uint32_t count = 16 + random.below(8);
  const glm::vec3 half = glm::vec3(1.0F, 0.5F, 0.5F) / static_cast<float>(count);
  Mesh wall;
  for (std::uint32_t i = 0; i < 2 * count * count; ++i) {
    const glm::uvec2 cell(i % count, i / count);
    const glm::vec3 place((2 * cell.x) + (cell.y % 2), 2 * cell.y, random.between(-0.2F, 0.2F));
    wall.addClosedShape(1, material, [&](const glm::vec3& on_cube) {
      return app::demos::Point{((place + (1.02F * on_cube)) * half) - glm::vec3(1.0F, 1.0F, 0.0F)};
    });
  }
  show(std::move(wall));
}

void Exhibits::addPalings() {
  const std::uint32_t material = addPaint(kThinColor);
  const float radius = random.between(0.004F, 0.008F);
  Mesh palings;
  for (int i = 0; i < 50 * 12; ++i) {
    const glm::vec2 place = (glm::vec2(glm::ivec2(i % 50, i / 50)) / glm::vec2(25.0F, 6.0F)) - 1.0F;
    addBox(palings, {place, 0.0F}, {radius, 0.07F, radius}, material);
  }
  show(std::move(palings));
}

void Exhibits::addBars() {
  const std::uint32_t material = addPaint(kThinColor);
  const float radius = random.between(0.002F, 0.003F);
  const std::uint32_t paint = addPaint(kBlack);
  Mesh bars;
  for (int floor = 0; floor < 4; ++floor) {
    const float y = (static_cast<float>(floor) / 2.0F) - 0.75F;
    for (int i = 0; i < 80; ++i)
      addBox(bars, {(static_cast<float>(i) / 40.0F) - random.between(0.995F, 1.005F), y, 0.0F},
             {radius, 0.2F + (1.8F * radius), radius}, material);
    for (const float end : {-0.2F, 0.2F})
      addBox(bars, {0.0F, y + end, 0.0F}, {1.0F, 2.0F * radius, 2.0F * radius}, paint);
  }
  show(std::move(bars));
}

void Exhibits::addVoxelScaffold() {
  const int bay = 14 + static_cast<int>(random.below(6));
  const glm::ivec3 last = glm::ivec3(6, 4, 1) * bay;
  const auto isFull = [&](const glm::ivec3& cell) {
    const glm::ivec3 is_on_line(glm::equal(cell % bay, glm::ivec3(0)));
    return cell == glm::clamp(cell, glm::ivec3(0), last) && is_on_line.x + is_on_line.y + is_on_line.z >= 2;
  };
  const std::uint32_t material = addPaint(kThinColor);
  const glm::ivec3 size = last + 1;
  Mesh scaffold;
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    const glm::ivec3 cell(i % size.x, i / size.x % size.y, i / size.x / size.y);
    for (int face = 0; face < 6 && isFull(cell); ++face) {
      const int axis = face / 2;
      const bool is_high = face % 2 == 1;
      glm::ivec3 next = cell;
      next[axis] += is_high ? 1 : -1;
      if (isFull(next)) continue;
      addSheet(scaffold, {1, 1}, material, [&](glm::vec2 at) {
        glm::vec3 corner = glm::max(cell, next);
        corner[(axis + 1) % 3] += is_high ? at.x : at.y;
        corner[(axis + 2) % 3] += is_high ? at.y : at.x;
        return (corner * (2.0F / static_cast<float>(size.x))) - glm::vec3(1.0F, 1.0F, 0.0F);
      });
    }
  }
  show(std::move(scaffold));
}

void Exhibits::addWallOfInstances() {
  constexpr std::uint32_t kTiles = 48;
  Mesh tile;
  addSheet(tile, {1, 1}, addPaint(kBlack), [](glm::vec2 at) { return glm::vec3(at * (2.1F / kTiles), 0.0F); });
  showInRows(std::move(tile), kTiles);
}

void Exhibits::addPanes() {
  const std::uint32_t count = 5 + random.below(6);
  for (std::uint32_t i = 0; i <= count; ++i) {
    const bool is_strong = i == 1;
    const MyrMaterial glass{.alpha_mode = MYR_ALPHA_BLEND,
                            .base_color = {is_strong ? 0.0F : 1.0F, 1.0F, 1.0F, is_strong ? 0.9F : 0.04F},
                            .unlit = true};
    Mesh pane;
    addSheet(pane, {1, 1}, i == 0 ? addPaint(kBlack) : model.addMaterial(glass),
             [&](glm::vec2 at) { return glm::vec3((2.0F * at) - 1.0F, 0.02F * static_cast<float>(i)); });
    show(std::move(pane));
  }
}

void Exhibits::addPanelWithPackedUvs() {
  const float span = std::exp2(random.below(2) == 0 ? random.between(-14.0F, -10.0F) : random.between(10.0F, 14.0F));
  const std::uint32_t image = model.addImage({64, 64}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
    return glm::u8vec4(((texel.x / 16) + (texel.y / 16)) % 2 == 0 ? kBlack : kGreen, 255);
  });
  const MyrMap map{
      .present = true, .image = image, .transform = {{1.0F / span, 0.0F}, {0.0F, 1.0F / span}, {0.0F, 0.0F}}};
  Mesh panel;
  addSheet(panel, {12, 12}, model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = map}),
           [&](glm::vec2 at) {
             panel.uvs.push_back(at * span);
             return glm::vec3((2.0F * at) - 1.0F, 0.0F);
           });
  show(std::move(panel));
}

}  // namespace test
