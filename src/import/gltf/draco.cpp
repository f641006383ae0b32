#include "import/gltf/draco.h"

#include <draco/compression/decode.h>

#include "core/error.h"

namespace myr::import::gltf {

DracoPrimitive::DracoPrimitive(Document& document, const Json& extension) : ids_(extension["attributes"]) {
  const ByteSpan bytes = document.view(extension["bufferView"]).bytes;
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  checkData(result.ok(), "its Draco data is corrupt: {}", result.status().error_msg());
  mesh_ = std::move(result).value();
}

DracoPrimitive::~DracoPrimitive() = default;

std::vector<std::uint32_t> DracoPrimitive::indices() const {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t face = 0; face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex corner : mesh_->face(draco::FaceIndex(face))) indices.push_back(corner.value());
  }
  return indices;
}

std::optional<Floats> DracoPrimitive::attribute(std::string_view name, const Json& accessor) const {
  if (!ids_[name]) return std::nullopt;
  const draco::PointAttribute* attribute =
      mesh_->GetAttributeByUniqueId(static_cast<std::uint32_t>(ids_[name].count()));
  if (attribute == nullptr || attribute->num_components() == 0) {
    fail(ErrorCode::kBadData, "its Draco data has no {}", name);
  }

  Floats floats{.width = attribute->num_components()};
  floats.values.resize(floats.width * mesh_->num_points());
  for (std::uint32_t point = 0; point < mesh_->num_points(); ++point) {
    checkData(attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(point)),
                                      &floats.values[point * floats.width]),
              "its Draco {} is corrupt", name);
  }
  // Draco normalises only if its own flag says so, but the accessor has the last word.
  if (!attribute->normalized() && attribute->data_type() != draco::DT_FLOAT32) {
    const float full = normalizationOf(accessor);
    for (float& value : floats.values) value /= full;
  }
  return floats;
}

}  // namespace myr::import::gltf
