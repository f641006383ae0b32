#include "import/udim.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.h"
#include "import/classic_maps.h"
#include "import/text.h"

namespace myr::import {
namespace {

/// Tiles are numbered from 1001 to 1999, in rows of ten.
constexpr glm::ivec2 kTileGrid(10, 100);
/// A triangle that reaches no further into the next tile still belongs to its own.
constexpr float kOverhang = 1.0F / 256.0F;

/// A rectangle of tiles. Rows count upward, as V does in the files that have them.
struct Tiles {
  [[nodiscard]] bool isOne() const { return first == last; }
  [[nodiscard]] bool isOnGrid() const {
    return glm::all(glm::greaterThanEqual(first, glm::ivec2(0))) && glm::all(glm::lessThan(last, kTileGrid));
  }

  glm::ivec2 first{0};
  glm::ivec2 last{0};
};

int numberOf(glm::ivec2 tile) { return 1001 + tile.x + (kTileGrid.x * tile.y); }

glm::ivec2 tileOf(int number) { return {(number - 1001) % kTileGrid.x, (number - 1001) / kTileGrid.x}; }

/// `path` with the marks of Mari, Blender, Houdini, Mudbox and ZBrush filled in.
std::string withMarksFilled(std::string path, glm::ivec2 tile) {
  const auto fill = [&](std::string_view mark, const std::string& value) {
    if (const std::size_t at = path.rfind(mark); at != std::string::npos) path.replace(at, mark.size(), value);
  };
  for (const char* mark : {"<UDIM>", "<udim>", "%(UDIM)d"}) fill(mark, std::to_string(numberOf(tile)));
  for (const char* mark : {"<UVTILE>", "<uvtile>"}) fill(mark, formatted("u{}_v{}", tile.x + 1, tile.y + 1));
  fill("<U>", std::to_string(tile.x + 1));
  fill("<V>", std::to_string(tile.y + 1));
  fill("<u>", std::to_string(tile.x));
  fill("<v>", std::to_string(tile.y));
  return path;
}

bool hasMarks(const ClassicMap& map) { return map.embedded.empty() && withMarksFilled(map.path, {0, 0}) != map.path; }

/// Some exporters name a set by its first file, as in "wall.1001.png". This is where that number is.
std::optional<std::size_t> findFirstNumber(const ClassicMap& map) {
  const std::size_t at = map.path.rfind("1001.");
  const bool fits = map.embedded.empty() && at != std::string::npos && at > 0 &&
                    (map.path[at - 1] == '.' || map.path[at - 1] == '_') &&
                    map.path.find_first_of("/\\", at) == std::string::npos;
  return fits ? std::optional(at) : std::nullopt;
}

bool mayBeSet(const ClassicMap* map) { return hasMarks(*map) || findFirstNumber(*map); }

void addUvs(const TriangleMesh& mesh, const glm::uvec3& triangle, const ClassicMap& map, UvBounds& bounds) {
  const std::span<const glm::vec2> uvs = mesh.uvSet(map.placement.uv_set);
  for (int corner = 0; corner < 3; ++corner) {
    const glm::vec2 uv = uvs.empty() ? glm::vec2(0.0F) : uvs[triangle[corner]];
    bounds.add(isFinite(uv) ? uv : glm::vec2(0.0F));
  }
}

/// One of the materials that wait, and what its triangles need of it.
class TiledMaterial {
 public:
  explicit TiledMaterial(ClassicMaps maps)
      : maps_(std::move(maps)), guide_([&] {
          const auto all = maps_.all();
          const auto* set = std::ranges::find_if(all, mayBeSet);
          return set == all.end() ? std::nullopt : std::optional((*set)->placement);
        }()) {}

  void add(const TriangleMesh& mesh, const glm::uvec3& triangle) {
    const Tiles tiles = tilesUnder(mesh, triangle);
    Copy& copy = copies_.try_emplace(keyOf(tiles), Copy{.tiles = tiles}).first->second;
    copy.tiles = {.first = glm::min(copy.tiles.first, tiles.first), .last = glm::max(copy.tiles.last, tiles.last)};
    for (UsedUvs* used : {&copy.used, &used_}) {
      addUvs(mesh, triangle, maps_.color, used->color);
      addUvs(mesh, triangle, maps_.roughness, used->roughness);
    }
  }

  /// Makes the copies, of which the first takes the place of material `index`.
  void makeCopies(ImportJob& job, ImageLibrary& library, std::uint32_t index) {
    for (ClassicMap* map : maps_.all()) markIfSet(job, *map);
    const bool is_tiled = std::ranges::any_of(maps_.all(), [](const ClassicMap* map) { return hasMarks(*map); });
    if (is_tiled && copies_.contains(kOffGrid)) job.note("materials with triangles outside their UDIM tiles", 1);

    std::vector<Material>& materials = job.source().scene.materials;
    const Material plain = materials[index];
    bool is_first = true;
    for (auto& [key, copy] : copies_) {
      copy.material = index;
      if (!std::exchange(is_first, false)) {
        if (!is_tiled) continue;
        if (materials.size() >= kMaxMaterials) {
          fail(ErrorCode::kUnsupported, "its UDIM tiles need more than {} materials", kMaxMaterials);
        }
        copy.material = static_cast<std::uint32_t>(materials.size());
        materials.push_back(plain);
      }
      const auto read = [&, &tiles = copy.tiles](const ClassicMap& map, ImageKind kind) {
        return hasMarks(map) ? readTiles(job, library, map, kind, tiles) : readClassicMap(job, library, map, kind);
      };
      convertClassicMaps(job, library, maps_, read, is_tiled ? copy.used : used_, materials[copy.material]);
    }
  }

  /// Of a triangle that was added.
  [[nodiscard]] std::uint32_t copyFor(const TriangleMesh& mesh, const glm::uvec3& triangle) const {
    return copies_.at(keyOf(tilesUnder(mesh, triangle))).material;
  }

 private:
  /// Keys beside the numbers of tiles. The triangles that lie across borders share an image of all their tiles.
  static constexpr int kAcross = 2001;
  static constexpr int kOffGrid = 2002;

  struct Copy {
    Tiles tiles;
    UsedUvs used;
    std::uint32_t material = kNone;
  };

  static int keyOf(const Tiles& tiles) {
    if (!tiles.isOnGrid()) return kOffGrid;
    return tiles.isOne() ? numberOf(tiles.first) : kAcross;
  }

  [[nodiscard]] Tiles tilesUnder(const TriangleMesh& mesh, const glm::uvec3& triangle) const {
    if (!guide_) return {};
    const std::span<const glm::vec2> uvs = mesh.uvSet(guide_->uv_set);
    if (uvs.empty()) return {};
    glm::vec2 least(INFINITY);
    glm::vec2 most(-INFINITY);
    for (int corner = 0; corner < 3; ++corner) {
      const glm::vec2 uv = guide_->transform * glm::vec3(uvs[triangle[corner]], 1.0F);
      const glm::vec2 upward =
          isFinite(uv) ? glm::clamp(glm::vec2(uv.x, 1.0F - uv.y), glm::vec2(-1.0F), glm::vec2(kTileGrid + 1))
                       : glm::vec2(0.0F);
      least = glm::min(least, upward);
      most = glm::max(most, upward);
    }
    Tiles tiles{.first = glm::floor(least + kOverhang), .last = glm::floor(most - kOverhang)};
    for (int axis = 0; axis < 2; ++axis) {
      if (tiles.first[axis] <= tiles.last[axis]) continue;
      // It lies along a border, so its middle decides.
      const auto middle = static_cast<int>(std::ceil((least[axis] + most[axis]) / 2.0F)) - 1;
      tiles.first[axis] = tiles.last[axis] = tiles.first[axis] == 0 ? 0 : middle;
    }
    return tiles;
  }

  /// A name with the first tile's number is that of a set only if each triangle lies in one tile, which has a file.
  /// Otherwise it is an ordinary image, which repeats.
  void markIfSet(ImportJob& job, ClassicMap& map) const {
    const std::optional<std::size_t> at = findFirstNumber(map);
    if (!at || hasMarks(map) || (copies_.size() == 1 && copies_.contains(numberOf({0, 0})))) return;
    const std::string marked = std::string(map.path).replace(*at, 4, "<UDIM>");
    bool has_others = false;
    std::string misfit;
    for (const auto& [key, copy] : copies_) {
      if (key >= kAcross) {
        misfit = "a triangle lies in no single tile";
      } else if (job.mention({.path = withMarksFilled(marked, tileOf(key)), .base = map.base})) {
        has_others = has_others || key != numberOf({0, 0});
      } else {
        misfit = formatted("tile {} has no file", key);
      }
    }
    if (misfit.empty()) {
      map.path = marked;
    } else if (has_others) {
      job.warn(formatted("image {} repeats, since {}; if it is a UDIM set, name it {}", quote(map.path), misfit,
                         quote(marked)));
    }
  }

  static Map readTiles(ImportJob& job, ImageLibrary& library, const ClassicMap& set, ImageKind kind,
                       const Tiles& tiles) {
    if (!tiles.isOnGrid()) return {};
    std::vector<std::uint32_t> images;
    for (glm::ivec2 tile = tiles.last; tile.y >= tiles.first.y; --tile.y) {
      for (tile.x = tiles.first.x; tile.x <= tiles.last.x; ++tile.x) {
        ClassicMap one = set;
        one.path = withMarksFilled(set.path, tile);
        job.unpack(1, sizeof one + one.path.size());
        images.push_back(readClassicMap(job, library, one, kind).image);
      }
    }
    if (std::ranges::min(images) == kNone) return {};

    const glm::ivec2 grid = tiles.last - tiles.first + 1;
    const glm::u8vec4 blank = kind == ImageKind::kColor ? glm::u8vec4(255) : glm::u8vec4(128, 128, 255, 255);
    Map map = set.placement;
    map.image = tiles.isOne() ? images.front() : library.mosaic(images, grid, blank);
    map.wrap.fill(Wrap::kClamp);
    map.transform[2] -= glm::vec2(tiles.first.x, -tiles.last.y);
    for (int column = 0; column < 3; ++column) map.transform[column] /= glm::vec2(grid);
    return map.image == kNone ? Map{} : map;
  }

  ClassicMaps maps_;
  std::optional<Map> guide_;  ///< The placement that decides which tiles a triangle lies in.
  UsedUvs used_;
  std::map<int, Copy> copies_;
};

/// For each material: nothing, unless it has a stand-in, which is taken out.
std::vector<std::optional<TiledMaterial>> findTiledMaterials(ImportJob& job) {
  std::vector<std::optional<TiledMaterial>> tiled;
  for (Material& material : job.source().scene.materials) {
    std::optional<TiledMaterial>& found = tiled.emplace_back();
    for (Map& map : material.maps) {
      if (const auto waiting = job.tiledMaps().find(map.image); waiting != job.tiledMaps().end()) {
        found.emplace(waiting->second.maps);
        map = {};
      }
    }
  }
  return tiled;
}

}  // namespace

bool deferIfTiled(ImportJob& job, ClassicMaps maps, Material& material) {
  if (std::ranges::none_of(maps.all(), mayBeSet) && !needUsedUvs(maps)) return false;
  std::vector<SourceImage>& images = job.source().images;
  const auto stand_in = static_cast<std::uint32_t>(images.size());
  const MapRole role = maps.color.path.empty() ? kOcclusionMap : kBaseColorMap;
  images.push_back({.image = {.size{1}, .kind = imageKindFor(role), .texels = {glm::u8vec4(255)}}});
  material.maps[role] = {.image = stand_in};

  TiledMaps& waiting = job.tiledMaps()[stand_in];
  for (ClassicMap* map : maps.all()) {
    job.unpack(map->embedded.size(), 1);
    map->embedded = waiting.embedded.emplace_back(map->embedded.begin(), map->embedded.end());
  }
  waiting.maps = std::move(maps);
  return true;
}

void applyTiledMaps(ImportJob& job) {
  if (job.tiledMaps().empty()) return;
  std::vector<std::optional<TiledMaterial>> tiled = findTiledMaterials(job);
  const auto forEachTriangle = [&](const auto& visit) {
    for (TriangleMesh& mesh : job.source().meshes) {
      for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (std::optional<TiledMaterial>& material = tiled[mesh.materials[i]]) visit(*material, mesh, i);
      }
    }
  };
  forEachTriangle(
      [](TiledMaterial& material, const TriangleMesh& mesh, std::size_t i) { material.add(mesh, mesh.triangles[i]); });
  ImageLibrary library(job);
  for (std::uint32_t i = 0; i < tiled.size(); ++i) {
    if (std::optional<TiledMaterial>& material = tiled[i]) material->makeCopies(job, library, i);
  }
  forEachTriangle([](const TiledMaterial& material, TriangleMesh& mesh, std::size_t i) {
    mesh.materials[i] = material.copyFor(mesh, mesh.triangles[i]);
  });
}

}  // namespace myr::import
