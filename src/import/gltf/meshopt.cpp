#include "import/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "core/error.h"
#include "import/text.h"

namespace myr::import::gltf {
namespace {

/// No stream of the codec expands further; a larger claim is refused before its memory is taken.
constexpr std::uint64_t kMaxExpansion = 1024;

void applyFilter(const std::string& filter, Bytes& bytes, std::size_t count, std::size_t stride) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter == "COLOR" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterColor(bytes.data(), count, stride);
  } else {
    checkData(filter == "NONE", "meshopt filter {} does not fit a stride of {}", quote(filter), stride);
  }
}

}  // namespace

Bytes decodeMeshopt(ImportJob& job, const Json& compression, ByteSpan encoded) {
  const std::uint64_t count = compression["count"].count();
  const std::uint64_t stride = compression["byteStride"].count();
  const std::string mode = compression["mode"].text();
  checkData(stride > 0 && stride <= 256 && count * stride <= kMaxExpansion * encoded.size(),
            "a meshopt view claims {} items of {} bytes, from {} bytes", count, stride, encoded.size());

  const bool fits_indices = stride == 2 || stride == 4;
  decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES" && fits_indices && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES" && fits_indices) decode = meshopt_decodeIndexSequence;
  if (decode == nullptr) fail(ErrorCode::kBadData, "meshopt mode {} does not fit its view", quote(mode));

  job.unpack(count, stride);
  Bytes bytes(count * stride);
  const auto* source = reinterpret_cast<const unsigned char*>(encoded.data());
  checkData(decode(bytes.data(), count, stride, source, encoded.size()) == 0, "a meshopt view is corrupt");
  applyFilter(compression["filter"].text("NONE"), bytes, count, stride);
  return bytes;
}

}  // namespace myr::import::gltf
