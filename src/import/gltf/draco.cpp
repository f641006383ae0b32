#include "import/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "core/error.h"

namespace myr::import::gltf {
namespace {

/// About the least that Draco takes for a face or a point.
constexpr std::uint64_t kBytesPerElement = 24;

/// The most faces or points that the header declares. Draco would take the memory for them unchecked.
std::uint32_t declaredElements(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  checkData(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok(), "its Draco data has no header");
  if (header.version_major != 2) {
    fail(ErrorCode::kUnsupported, "its Draco data has version {}; only 2 is read", header.version_major);
  }
  buffer.set_bitstream_version(
      static_cast<std::uint16_t>(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor)));
  draco::GeometryMetadata metadata;
  checkData(
      (header.flags & METADATA_FLAG_MASK) == 0 || draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata),
      "its Draco metadata is corrupt");

  const bool is_old = header.version_minor < 2;
  const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  if (is_edgebreaker) buffer.Advance(1);  // the kind of traversal
  std::uint32_t most = 0;
  for (int counts = is_edgebreaker && is_old ? 3 : 2; counts > 0; --counts) {
    std::uint32_t count = 0;
    checkData(is_old && !is_edgebreaker ? buffer.Decode(&count) : draco::DecodeVarint(&count, &buffer),
              "its Draco data is truncated");
    most = std::max(most, count);
  }
  return most;
}

}  // namespace

DracoPrimitive::DracoPrimitive(Document& document, const Json& extension)
    : job_(&document.job()), ids_(extension["attributes"]) {
  const ByteSpan bytes = document.view(extension["bufferView"]).bytes;
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  job_->unpack(declaredElements(buffer), kBytesPerElement);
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
  job_->unpack(mesh_->num_points(), floats.width * sizeof(float));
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
