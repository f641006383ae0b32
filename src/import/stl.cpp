// STL, binary and text. Its facet normals are often wrong or zero, so normals are made from the triangles instead.
#include <cstring>

#include "core/error.h"
#include "import/mesh_parts.h"
#include "import/readers.h"
#include "import/text.h"

namespace myr::import {
namespace {

constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kFacetBytes = 50;

std::uint64_t declaredFacets(ByteSpan bytes) {
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[kHeaderBytes - sizeof count], sizeof count);
  return count;
}

/// Binary files may start with "solid" too, so the size and the contents decide.
bool isText(ByteSpan bytes) {
  if (bytes.size() >= kHeaderBytes && bytes.size() == kHeaderBytes + (kFacetBytes * declaredFacets(bytes))) {
    return false;
  }
  const std::string_view start = asText(bytes).substr(0, 512);
  return toLower(Scanner(start).word()).starts_with("solid") && start.find('\0') == std::string_view::npos;
}

void readBinary(ByteSpan bytes, TriangleMesh& mesh) {
  checkData(bytes.size() >= kHeaderBytes, "the file is truncated, or is not STL");
  const std::uint64_t count = declaredFacets(bytes);
  const std::uint64_t held = (bytes.size() - kHeaderBytes) / kFacetBytes;
  checkData(count <= held, "the file is truncated, or is not STL: it declares {} triangles and holds {}", count, held);
  mesh.positions.resize(3 * count);
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(&mesh.positions[3 * i], &bytes[kHeaderBytes + (i * kFacetBytes) + sizeof(glm::vec3)],
                3 * sizeof(glm::vec3));
    mesh.triangles.push_back(glm::uvec3(0, 1, 2) + static_cast<std::uint32_t>(3 * i));
  }
}

void readText(std::string_view text, TriangleMesh& mesh) {
  Scanner words(text);
  std::vector<std::uint32_t> loop;
  bool in_solid = false;
  while (!words.done()) {
    const std::string keyword = toLower(words.word());
    if (keyword == "vertex") {
      loop.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
      addPosition(mesh, {words.number(), words.number(), words.number()});
    } else if (keyword == "endloop") {
      checkData(loop.size() >= 3, "a facet has {} vertices", loop.size());
      addPolygon(mesh, loop);
      loop.clear();
    } else if (keyword == "solid" || keyword == "endsolid") {
      in_solid = keyword == "solid";
      words.line();  // its name
    }
  }
  checkData(!in_solid, "the file is truncated: it has no \"endsolid\"");
}

}  // namespace

void readStl(ImportJob& job) {
  TriangleMesh mesh;
  if (isText(job.bytes())) {
    readText(asText(job.bytes()), mesh);
  } else {
    readBinary(job.bytes(), mesh);
  }
  job.addOnlyMesh(std::move(mesh));
}

}  // namespace myr::import
