// What libFuzzer calls, to feed one of our readers: $MYRIAD_FUZZ names which. tools/fuzz.sh builds and runs it.
// A reader may refuse an input with its own kind of error; anything else is a finding.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <source_location>

#include "core/error.h"
#include "fuzz/flat_asset.h"
#include "import/image_files.h"
#include "import/import.h"
#include "livery/livery.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" {
std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed);
int LLVMFuzzerInitialize(int* argc, char*** argv);
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
}
// NOLINTEND(readability-identifier-naming)

namespace fuzz {
namespace {

using namespace myr;

std::string_view chosenReader() {
  const char* name = std::getenv("MYRIAD_FUZZ");  // NOLINT(concurrency-mt-unsafe): nothing sets a variable
  return name == nullptr ? "" : name;
}

std::string write(const std::string& path, std::string_view bytes) {
  std::filesystem::remove(path);  // truncating it would wait for the disk
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

/// An input that stands for two files has a zero byte between them.
std::array<std::string_view, 2> split(std::string_view input) {
  const std::string_view first = input.substr(0, input.find('\0'));
  return {first, input.substr(std::min(first.size() + 1, input.size()))};
}

/// The lengths in a GLB would not survive a change to its JSON, so they are made afresh.
std::string toGlb(std::string_view input) {
  if (input.starts_with("glTF")) return std::string(input);
  const auto word = [](std::size_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    return std::string(bytes.begin(), bytes.end());
  };
  const auto [json, binary] = split(input);
  const std::string chunks =
      word(json.size()).append("JSON").append(json).append(word(binary.size())).append("BIN", 4).append(binary);
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

void require(bool holds, const std::source_location& place = std::source_location::current()) {
  if (!holds) throw std::logic_error(formatted("the check at line {} failed", place.line()));
}

/// Ends the run unless the source is what the builder counts on.
void importModel(const std::string& path) {
  const Source source = import::importModel(path, {.threads = 1});
  require(isFinite(source.scene.bounds.size()));
  for (const TriangleMesh& mesh : source.meshes) {
    const std::size_t count = mesh.positions.size();
    require(isFinite(mesh.origin) && mesh.normals.size() == count && mesh.materials.size() == mesh.triangles.size());
    for (const std::size_t size : {mesh.uvs.size(), mesh.second_uvs.size(), mesh.uvSet(kMaxUvSets - 1).size(),
                                   mesh.tangents.size(), mesh.colors.size(), mesh.deformation.rows}) {
      require(size == 0 || size == count);
    }
    for (const glm::vec3& position : mesh.positions) require(isFinite(position));
    for (const glm::vec3& normal : mesh.normals) require(std::abs(glm::length(normal) - 1.0F) < 1.0e-3F);
    for (const glm::vec4& tangent : mesh.tangents) require(isFinite(tangent));
    for (const glm::uvec3& corners : mesh.triangles) require(std::max({corners.x, corners.y, corners.z}) < count);
    require(std::ranges::max(mesh.materials) < source.scene.materials.size());
  }
}

/// Large images would only take the time of many small ones.
void readImage(std::string_view input) {
  const Image image = import::decodeImage(std::as_bytes(std::span(input)), [](glm::uvec2 size) {
    checkData(texelCount(size) <= std::size_t{1} << 16U, "it is large");
  });
  require(!image.texels.empty() && image.texels.size() == texelCount(image.size));
}

/// Whatever is read can be written, and reads back as the same.
void rewriteLivery(std::string_view input) {
  livery::ArtSet art;
  const livery::Livery first = livery::readLivery(input, art);
  try {
    const std::string text = livery::writeLivery(first, art);
    require(livery::writeLivery(livery::readLivery(text, art), art) == text);
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

void read(std::string_view reader, std::string_view input) {
  if (reader == "gltf") importModel(write("input.glb", toGlb(input)));
  if (reader == "ply") importModel(write("input.ply", input));
  if (reader == "stl") importModel(write("input.stl", input));
  if (reader == "fbx") importModel(write("input.fbx", input));
  if (reader == "image") readImage(input);
  if (reader == "myr") readFlatAsset(input);
  if (reader == "obj") {
    write("input.mtl", split(input)[1]);
    importModel(write("input.obj", split(input)[0]));
  }
  if (reader == "livery") rewriteLivery(input);
}

/// Swaps a number in text for one at an edge, which changes of single bytes seldom arrive at.
void changeNumber(std::string& text, std::minstd_rand& random) {
  constexpr std::array kEdges{"0",          "1",     "2",     "3",     "4",    "5",        "-1",
                              "255",        "256",   "5121",  "5123",  "5125", "5126",     "65535",
                              "0.5",        "1e-30", "1e-45", "1e20",  "3e38", "16777216", "2147483648",
                              "4294967295", "1e39",  "1e308", "-3e38", "-0",   "nan",      "9223372036854775807"};
  const std::size_t begin = text.find_first_of("0123456789", random() % (split(text)[0].size() + 1));
  if (begin == std::string::npos) return;
  const std::size_t start = text.find_last_not_of("0123456789.-", begin) + 1;
  text.replace(start, text.find_first_not_of("0123456789.e-", begin) - start, kEdges.at(random() % kEdges.size()));
}

}  // namespace
}  // namespace fuzz

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  const bool is_binary = fuzz::chosenReader() == "myr" || fuzz::chosenReader() == "image";
  if (is_binary || random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
  std::string text(reinterpret_cast<const char*>(data), size);
  fuzz::changeNumber(text, random);
  return text.copy(reinterpret_cast<char*>(data), room);
}

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  fuzz::flattenAssetsIn("corpus");
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fuzz::read(fuzz::chosenReader(), {reinterpret_cast<const char*>(data), size});
  } catch (const myr::Error&) {  // NOLINT(bugprone-empty-catch): it was refused
  }
  return 0;
}
