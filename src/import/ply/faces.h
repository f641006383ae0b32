#pragma once

#include <cstdint>
#include <vector>

#include "import/job.h"
#include "import/ply/values.h"

namespace myr::import::ply {

/// True if it has any polygons or strips.
bool holdsFaces(const Element& element);

/// Adds faces to a mesh that has its vertices. A vertex is copied where faces give it different UVs or colours.
///
/// If there are textures, and UVs for them, each triangle gets a material: the number of its texture, or else their
/// count. Otherwise none does.
class FaceReader {
 public:
  FaceReader(ImportJob& job, Values& values, TriangleMesh& mesh, std::size_t texture_count);

  void read(const Element& element);

 private:
  enum class Part : std::uint8_t { kRed, kGreen, kBlue, kAlpha, kCorners, kUvs, kTexture, kUnused };

  [[nodiscard]] Part partOf(const Property& property) const;
  void readPart(Part part, const Property& property);
  void addPolygonRow(bool has_uvs, bool has_color);
  void addStripsRow();

  ImportJob* job_;
  Values* values_;
  TriangleMesh* mesh_;
  std::size_t vertex_count_;  ///< In the file.
  std::size_t texture_count_;
  bool has_vertex_uvs_;
  bool has_vertex_colors_;
  std::vector<bool> dressed_;  ///< For each vertex of the file, whether a face has given it its own values.

  // The row that is being read.
  std::vector<std::uint32_t> corners_;  ///< Among strips, kNone starts the next.
  std::vector<float> uvs_;
  glm::vec4 color_{1.0F};
  double texture_ = 0.0;
  bool are_strips_ = false;
};

}  // namespace myr::import::ply
