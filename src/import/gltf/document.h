#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "import/gltf/json.h"
#include "import/job.h"

namespace myr::import::gltf {

struct BufferView {
  ByteSpan bytes;
  std::uint64_t stride = 0;  ///< 0 if tightly packed.
};

/// A .gltf or .glb: its JSON, and its buffers, read and decompressed when they are first used.
class Document {
 public:
  explicit Document(ImportJob& job);

  ImportJob& job() { return *job_; }
  [[nodiscard]] const Json& root() const { return root_; }
  [[nodiscard]] const Json& accessor(const Json& index) const { return accessors_[index.index(accessors_.size())]; }
  BufferView view(const Json& index);

 private:
  ByteSpan buffer(const Json& index);
  /// The bytes that an object with "buffer", "byteOffset" and "byteLength" names.
  ByteSpan range(const Json& object);

  ImportJob* job_;
  Bytes file_;
  simdjson::dom::parser parser_;
  Json root_;
  ByteSpan binary_chunk_;
  std::vector<Json> accessors_;
  std::vector<Json> views_;
  std::vector<Json> buffers_;
  std::map<std::uint32_t, Bytes> read_buffers_;
  std::map<std::uint32_t, Bytes> decoded_views_;
};

}  // namespace myr::import::gltf
