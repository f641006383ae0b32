// myriad_bench_awkward [TRIANGLES [KIND...]]
//
// Imports and builds meshes that are easy to be slow on, with a tenth of TRIANGLES (default: 250,000) and with all.
// Prints the CPU seconds of each, on one thread, and their ratio, which should be at most 15.
#include <myriad/builder.h>

#include <glm/gtc/constants.hpp>
#include <myriad/handles.hpp>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>

#include "common/failure.h"
#include "common/json.h"
#include "common/output_files.h"
#include "demos/noise.h"

namespace {

using app::formatted;
using app::Json;
using app::Random;

constexpr double kTurn = glm::two_pi<double>();

/// Writes an OBJ, a face at a time. Faces share no vertices: the importer finds those.
class Obj {
 public:
  void face(std::span<const glm::dvec3> corners) {
    for (const glm::vec3 corner : corners) text += formatted("v {} {} {}\n", corner.x, corner.y, corner.z);
    text += 'f';
    for (std::size_t i = 0; i < corners.size(); ++i) text += formatted(" {}", ++vertices_);
    text += '\n';
  }
  void face(std::initializer_list<glm::dvec3> corners) { face(std::span(corners)); }

  /// One face, of the point for each number below `count`.
  template <typename At>
  void polygon(int count, const At& at) {
    std::vector<glm::dvec3> corners;
    corners.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) corners.push_back(at(i));
    face(corners);
  }

  std::string text;

 private:
  std::size_t vertices_ = 0;
};

glm::dvec3 polar(double radius, double turns) {
  return {radius * std::cos(kTurn * turns), radius * std::sin(kTurn * turns), 0.0};
}

glm::dvec3 inCube(Random& random) {
  return {random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
}

void coast(Obj& obj, int count) {
  obj.polygon(count, [&](int i) {
    const double turns = 1.0 * i / count;
    return polar(1.0 + (0.4 * app::demos::fractalNoise(2.0 * polar(1.0, turns), 10)), turns);
  });
}

void star(Obj& obj, int count) {
  obj.polygon(count, [&](int i) { return polar(i % 2 == 0 ? 1.0 : 0.6, 1.0 * i / count); });
}

void raggedStar(Obj& obj, int count) {
  Random random(1);
  obj.polygon(count, [&](int i) { return polar(random.between(0.3F, 1.0F), 1.0 * i / count); });
}

void comb(Obj& obj, int count) {
  const int teeth = count / 4;
  obj.polygon((4 * teeth) + 2, [&](int i) {
    if (i >= 4 * teeth) return glm::dvec3(i == 4 * teeth ? teeth : 0, -2.0, 0.0);
    const int edge = (i + 1) / 2;
    return glm::dvec3(0.5 * edge, i % 4 < 2 ? 10.0 : 0.0, 0.0);
  });
}

void spiral(Obj& obj, int count) {
  obj.polygon(count, [&](int i) {
    const double turns = std::min(i, count - 1 - i) / (4.0 * std::sqrt(count));
    return polar((2 * i < count ? 1.5 : 1.0) + turns, turns);
  });
}

void hair(Obj& obj, int count) {
  constexpr int kSegments = 10;
  Random random(1);
  for (int strand = 0; strand < count / (2 * kSegments); ++strand) {
    const glm::dvec3 out = glm::normalize(inCube(random) + glm::dvec3(0.0, 0.7, 0.0));
    const glm::dvec3 across = 0.0005 * glm::normalize(glm::cross(out, inCube(random)));
    const auto at = [&](int i) { return (out * (0.1 + (0.012 * i))) - glm::dvec3(0.0, 0.002 * i * i, 0.0); };
    for (int i = 0; i < kSegments; ++i)
      obj.face({at(i) - across, at(i) + across, at(i + 1) + across, at(i + 1) - across});
  }
}

void sheets(Obj& obj, int count) {
  constexpr int kCells = 2;
  const int layers = count / (2 * kCells * kCells);
  for (int layer = 0; layer < layers; ++layer) {
    const auto at = [&](int x, int z) { return glm::dvec3(x, (1.0 * layer / layers) + (0.3 * x) + (0.2 * z), z); };
    for (int x = 0; x < kCells; ++x) {
      for (int z = 0; z < kCells; ++z) obj.face({at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)});
    }
  }
}

void fan(Obj& obj, int count) {
  for (int i = 0; i < count; ++i)
    obj.face({{0.0, 0.0, 0.5}, polar(1.0, 1.0 * i / count), polar(1.0, 1.0 * ((i + 1) % count) / count)});
}

void soup(Obj& obj, int count) {
  Random random(1);
  const double size = 2.0 / std::cbrt(count);
  for (int i = 0; i < count; ++i) {
    const glm::dvec3 middle = inCube(random);
    obj.face({middle + (size * inCube(random)), middle + (size * inCube(random)), middle + (size * inCube(random))});
  }
}

/// Boxes that keep their size, so that each runs through a fixed share of the others.
void heap(Obj& obj, int count) {
  Random random(1);
  for (int i = 0; i < count / 12; ++i) {
    const glm::dvec3 middle = inCube(random);
    const glm::dvec3 x = glm::normalize(inCube(random));
    const glm::dvec3 y = glm::normalize(glm::cross(x, inCube(random)));
    const std::array halves{x * double{random.between(0.06F, 0.4F)}, y * double{random.between(0.06F, 0.4F)},
                            glm::cross(x, y) * double{random.between(0.06F, 0.4F)}};
    const auto at = [&](const glm::dvec3& signs) {
      return middle + (glm::dmat3(halves[0], halves[1], halves[2]) * signs);
    };
    for (int side = 0; side < 6; ++side) {
      const glm::dmat3 axes(side < 3 ? 1.0 : -1.0);
      const glm::dvec3 out = axes[side % 3];
      const glm::dvec3 a = axes[(side + 1) % 3];
      const glm::dvec3 b = glm::cross(out, a);
      obj.face({at(out - a - b), at(out + a - b), at(out + a + b), at(out - a + b)});
    }
  }
}

/// Returns the model's path.
template <void (*Make)(Obj&, int)>
std::filesystem::path writeObj(const std::filesystem::path& folder, int count) {
  Obj obj;
  Make(obj, count);
  std::ofstream(folder / "model.obj", std::ios::binary) << obj.text;
  return folder / "model.obj";
}

/// Each is a double cone with its own node and material.
std::filesystem::path writeSmallMeshes(const std::filesystem::path& folder, int count) {
  constexpr int kSides = 10;
  constexpr int kCorners = 6 * kSides;
  Random random(1);
  std::string bytes;
  Json accessors = Json::array();
  Json meshes = Json::array();
  Json materials = Json::array();
  Json nodes = Json::array();
  Json roots = Json::array();
  const auto one = [](const Json& value) { return Json::array({value}); };
  for (int mesh = 0; mesh < count / (2 * kSides); ++mesh) {
    const glm::dvec3 middle = inCube(random) * std::cbrt(count);
    const glm::dvec3 pole(0.0, 0.0, random.between(0.5F, 1.0F));
    for (int i = 0; i < kSides; ++i) {
      const glm::vec3 from = middle + polar(1.0, 1.0 * i / kSides);
      const glm::vec3 to = middle + polar(1.0, 1.0 * ((i + 1) % kSides) / kSides);
      app::appendBytes(bytes, std::array<glm::vec3, 6>{from, to, middle + pole, to, from, middle - pole});
    }
    accessors.push_back({{"bufferView", 0},
                         {"byteOffset", bytes.size() - (kCorners * sizeof(glm::vec3))},
                         {"componentType", 5126},
                         {"count", kCorners},
                         {"type", "VEC3"}});
    const Json primitive{{"attributes", {{"POSITION", mesh}}}, {"material", mesh % 50'000}};
    meshes.push_back({{"primitives", one(primitive)}});
    if (mesh < 50'000) materials.push_back({{"doubleSided", true}});
    nodes.push_back({{"mesh", mesh}});
    roots.push_back(mesh);
  }
  std::ofstream(folder / "model.bin", std::ios::binary) << bytes;
  std::ofstream(folder / "model.gltf") << Json{{"asset", {{"version", "2.0"}}},
                                               {"buffers", one({{"uri", "model.bin"}, {"byteLength", bytes.size()}})},
                                               {"bufferViews", one({{"buffer", 0}, {"byteLength", bytes.size()}})},
                                               {"accessors", accessors},
                                               {"meshes", meshes},
                                               {"materials", materials},
                                               {"nodes", nodes},
                                               {"scenes", one({{"nodes", roots}})}};
  return folder / "model.gltf";
}

struct Kind {
  std::string_view name;
  std::filesystem::path (*write)(const std::filesystem::path& folder, int count);
};

constexpr auto kKinds = std::to_array<Kind>({{"coast", writeObj<coast>},
                                             {"star", writeObj<star>},
                                             {"ragged-star", writeObj<raggedStar>},
                                             {"comb", writeObj<comb>},
                                             {"spiral", writeObj<spiral>},
                                             {"hair", writeObj<hair>},
                                             {"sheets", writeObj<sheets>},
                                             {"fan", writeObj<fan>},
                                             {"soup", writeObj<soup>},
                                             {"heap", writeObj<heap>},
                                             {"small-meshes", writeSmallMeshes}});

double cpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Of the import, and of the build.
glm::dvec2 measure(const std::filesystem::path& model) {
  const std::string input = model.string();
  const std::string output = input + ".myr";
  const double start = cpuSeconds();
  const MyrImportDesc reading{.struct_size = sizeof reading, .threads = 1, .path = input.c_str()};
  const myriad::Source source(app::get<MyrSource*>(myrImportSource, &reading));
  const double read = cpuSeconds();
  const MyrBuildDesc building{.struct_size = sizeof building, .threads = 1, .path = output.c_str()};
  app::call(myrBuildAsset, source.get(), &building);
  return {read - start, cpuSeconds() - read};
}

void report(const std::filesystem::path& folder, int triangles, std::span<char*> chosen) {
  for (const std::string_view name : chosen) {
    if (std::ranges::count(kKinds, name, &Kind::name) == 0) throw app::Failure("there is no kind {}", name);
  }
  std::cout << formatted("| Kind | Import of {0} | Of {1} | Ratio | Build of {0} | Of {1} | Ratio |\n", triangles / 10,
                         triangles)
            << "|---|--:|--:|--:|--:|--:|--:|\n";
  for (const Kind& kind : kKinds) {
    if (!chosen.empty() && std::ranges::count(chosen, kind.name) == 0) continue;
    const glm::dvec2 small = measure(kind.write(folder, triangles / 10));
    const glm::dvec2 large = measure(kind.write(folder, triangles));
    std::cout << formatted("| {} | {:.3f} | {:.3f} | {:.1f} | {:.2f} | {:.2f} | {:.1f} |\n", kind.name, small.x,
                           large.x, large.x / small.x, small.y, large.y, large.y / small.y)
              << std::flush;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  const int triangles = argc > 1 ? std::stoi(arguments[1]) : 250'000;
  if (triangles < 1000) throw app::Failure("usage: myriad_bench_awkward [TRIANGLES [KIND...]], with at least 1000");
  const auto folder = std::filesystem::temp_directory_path() / formatted("myriad-awkward-{}", std::random_device{}());
  std::filesystem::create_directory(folder);
  const std::shared_ptr<void> cleanup(nullptr, [&](void*) { std::filesystem::remove_all(folder); });
  report(folder, triangles, arguments.subspan(std::min<std::size_t>(arguments.size(), 2)));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
