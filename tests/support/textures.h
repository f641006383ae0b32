// Images and textured meshes whose contents are known.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/source.h"
#include "support/shapes.h"

namespace test {

myr::Image makeNoise(glm::uvec2 size, myr::ImageKind kind = myr::ImageKind::kColor);

struct PngHeader {
  glm::uvec2 size{1};
  std::uint8_t depth = 8;
  std::uint8_t color_type = 6;  ///< RGBA.
  std::string more_chunks;
};

/// These write a PNG without libpng. `rows` are as its header says, with no filter bytes.
std::string pngChunk(std::string_view type, std::string_view data);
std::string makePng(const PngHeader& header, std::span<const std::string> rows);
/// One row.
std::string makePng(std::initializer_list<glm::u8vec4> texels);

/// A flat square from 0 to 1 in x and y, facing +z, with material 0. Each corner of a triangle has a vertex of its own,
/// whose UV comes from its position and the middle of its cell.
myr::TriangleMesh makeMappedSquare(std::uint32_t cells,
                                   const std::function<glm::vec2(glm::vec2 point, glm::vec2 cell)>& uv_at);

/// Through myrCreateSource. It has one material.
myriad::Source sourceOf(const myr::TriangleMesh& mesh, MyrMaterial material, std::span<const myr::Image> images);
myriad::Source sourceWith(const myr::TriangleMesh& mesh, std::vector<MyrMaterial> materials,
                          std::span<const myr::Image> images);

/// Adds a mesh that has the same attributes, moved along x, with another material.
void appendBeside(myr::TriangleMesh& mesh, myr::TriangleMesh part, float x, std::uint32_t material);

}  // namespace test
