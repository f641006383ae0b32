// STL, binary and text. Its facet normals are often wrong or zero, so normals are made from the triangles instead.
#include <array>
#include <cstring>

#include "core/error.h"
#include "import/file_stream.h"
#include "import/mesh_parts.h"
#include "import/polygon.h"
#include "import/readers.h"
#include "import/recent_values.h"
#include "import/text.h"

namespace myr::import {
namespace {

constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kFacetBytes = 50;
/// About what text takes for each vertex that differs: two facets.
constexpr std::size_t kTextBytesPerVertex = 400;

std::uint64_t declaredFacets(std::string_view header) {
  std::uint32_t count = 0;
  std::memcpy(&count, &header[kHeaderBytes - sizeof count], sizeof count);
  return count;
}

/// Binary files may start with "solid" too, so the size and the contents decide.
bool isText(FileStream& stream) {
  std::string_view start = stream.peek(512);
  if (start.size() >= kHeaderBytes && stream.remaining() == kHeaderBytes + (kFacetBytes * declaredFacets(start))) {
    return false;
  }
  start = asText(std::as_bytes(std::span(start)));
  return toLower(Scanner(start).word()).starts_with("solid") && start.find('\0') == std::string_view::npos;
}

std::uint32_t useVertex(TriangleMesh& mesh, RecentValues& recent, const glm::vec3& position) {
  const std::uint32_t place = recent.placeOf(position, mesh.positions);
  if (place == mesh.positions.size()) mesh.positions.push_back(position);
  return place;
}

void readBinary(ImportJob& job, FileStream& stream, TriangleMesh& mesh) {
  checkData(stream.remaining() >= kHeaderBytes, "the file is truncated, or is not STL");
  std::uint64_t count = declaredFacets(stream.take(kHeaderBytes));
  const std::uint64_t held = stream.remaining() / kFacetBytes;
  // A program that streams its facets out may never go back to write their count.
  if (count == 0 && stream.remaining() % kFacetBytes == 0) count = held;
  checkData(count <= held, "the file is truncated, or is not STL: it declares {} triangles and holds {}", count, held);
  checkMeshSize(0, count);
  job.skip("triangles beyond the count in its header", held - count);

  RecentValues recent(count / 2);
  mesh.triangles.resize(count);
  for (glm::uvec3& triangle : mesh.triangles) {
    std::array<glm::vec3, 3> corners{};
    std::memcpy(&corners, &stream.take(kFacetBytes)[sizeof(glm::vec3)], sizeof corners);
    triangle = {useVertex(mesh, recent, corners[0]), useVertex(mesh, recent, corners[1]),
                useVertex(mesh, recent, corners[2])};
  }
}

void readText(ImportJob& job, FileStream& stream, TriangleMesh& mesh) {
  RecentValues recent(stream.remaining() / kTextBytesPerVertex);
  Localizer localize;
  std::vector<std::uint32_t> loop;
  bool in_solid = false;
  const auto number = [&] { return parseNumber(stream.word()); };
  stream.skipByteOrderMark();
  while (stream.remaining() > 0) {
    const std::string keyword = toLower(stream.word());
    if (keyword == "vertex") {
      loop.push_back(useVertex(mesh, recent, localize(mesh, {number(), number(), number()})));
    } else if (keyword == "endloop" || (keyword == "endfacet" && !loop.empty())) {
      checkData(loop.size() >= 3, "a facet has {} vertices", loop.size());
      addPolygon(job, mesh, loop);
      loop.clear();
    } else if (keyword == "solid" || keyword == "endsolid") {
      in_solid = keyword == "solid";
      stream.line();  // its name
    }
  }
  checkData(!in_solid && loop.empty(), "the file is truncated: it has no \"endsolid\"");
}

}  // namespace

void readStl(ImportJob& job) {
  FileStream stream(job.file());
  TriangleMesh mesh;
  if (isText(stream)) {
    readText(job, stream, mesh);
  } else {
    readBinary(job, stream, mesh);
  }
  job.addOnlyMesh(std::move(mesh));
}

}  // namespace myr::import
