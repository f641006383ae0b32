#include "support/textures.h"

#include "api/objects.h"
#include "common/failure.h"
#include "import/mesh_parts.h"

namespace test {
namespace {

using namespace myr;

std::string bigEndian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

/// A zlib stream of one block that is not compressed.
std::string storeInZlib(const std::string& bytes) {
  std::size_t low = 1;
  std::size_t high = 0;
  for (const char byte : bytes) {
    low = (low + static_cast<std::uint8_t>(byte)) % 65521;
    high = (high + low) % 65521;
  }
  const std::string size = bigEndian(bytes.size() << 16U | (~bytes.size() & 0xFFFFU));
  return std::string{0x78, 1, 1, size[1], size[0], size[3], size[2]} + bytes + bigEndian(high << 16U | low);
}

}  // namespace

Image makeNoise(glm::uvec2 size, ImageKind kind) {
  Random random(size.x);
  Image image{.size = size, .kind = kind};
  while (image.texels.size() < texelCount(size)) {
    const std::uint32_t grey = random.below(256);
    image.texels.emplace_back(grey + random.below(4), grey, random.below(256), image.texels.size() / size.x);
  }
  return image;
}

std::string pngChunk(std::string_view type, std::string_view data) {
  const std::string body = std::string(type).append(data);
  std::uint32_t crc = ~0U;
  for (const char byte : body) {
    crc ^= static_cast<std::uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
  }
  return bigEndian(data.size()) + body + bigEndian(~crc);
}

std::string makePng(const PngHeader& header, std::span<const std::string> rows) {
  std::string filtered;
  for (const std::string& row : rows) filtered += '\0' + row;
  const std::string format{static_cast<char>(header.depth), static_cast<char>(header.color_type), 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", bigEndian(header.size.x) + bigEndian(header.size.y) + format) +
         header.more_chunks + pngChunk("IDAT", storeInZlib(filtered)) + pngChunk("IEND", "");
}

std::string makePng(std::initializer_list<glm::u8vec4> texels) {
  const std::string row(reinterpret_cast<const char*>(texels.begin()), 4 * texels.size());
  return makePng({.size = {texels.size(), 1}}, {&row, 1});
}

TriangleMesh makeMappedSquare(std::uint32_t cells, const std::function<glm::vec2(glm::vec2, glm::vec2)>& uv_at) {
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < cells * cells; ++i) {
    const glm::uvec2 cell(i % cells, i / cells);
    for (const glm::uvec2 corner : {glm::uvec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
      const glm::vec2 point = glm::vec2(cell + corner) / static_cast<float>(cells);
      mesh.positions.emplace_back(point, 0.0F);
      mesh.uvs.push_back(uv_at(point, (glm::vec2(cell) + 0.5F) / static_cast<float>(cells)));
    }
    mesh.triangles.push_back((6 * i) + glm::uvec3(0, 1, 2));
    mesh.triangles.push_back((6 * i) + glm::uvec3(3, 4, 5));
  }
  mesh.materials.resize(mesh.triangles.size());
  return mesh;
}

void appendBeside(TriangleMesh& mesh, TriangleMesh part, float x, std::uint32_t material) {
  for (glm::vec3& position : part.positions) position.x += x;
  std::ranges::fill(part.materials, material);
  import::appendMesh(mesh, part);
}

myriad::Source sourceOf(const TriangleMesh& mesh, MyrMaterial material, std::span<const Image> images) {
  return sourceWith(mesh, {material}, images);
}

myriad::Source sourceWith(const TriangleMesh& mesh, std::vector<MyrMaterial> materials, std::span<const Image> images) {
  MyrTriangleMesh described = api::describe(mesh);
  described.struct_size = sizeof described;
  for (MyrMaterial& material : materials) material.struct_size = sizeof material;
  std::vector<MyrImage> descs;
  for (const Image& image : images) {
    descs.push_back({.struct_size = sizeof(MyrImage),
                     .kind = static_cast<MyrImageKind>(image.kind),
                     .width = image.size.x,
                     .height = image.size.y,
                     .name = "picture",
                     .texels = reinterpret_cast<const std::uint8_t*>(image.texels.data())});
  }
  const MyrSourceDesc desc{.struct_size = sizeof desc,
                           .mesh_count = 1,
                           .material_count = static_cast<std::uint32_t>(materials.size()),
                           .image_count = static_cast<std::uint32_t>(descs.size()),
                           .meshes = &described,
                           .materials = materials.data(),
                           .images = descs.data()};
  return myriad::Source(app::get<MyrSource*>(myrCreateSource, &desc));
}

}  // namespace test
