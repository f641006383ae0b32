#include "import/gltf/document.h"

#include <cstring>

#include "core/error.h"
#include "import/gltf/meshopt.h"
#include "import/gltf/uri.h"
#include "import/text.h"

namespace myr::import::gltf {
namespace {

struct Chunks {
  ByteSpan json;
  ByteSpan binary;
};

std::uint32_t takeWord(ByteSpan& bytes) {
  std::uint32_t word = 0;
  checkData(bytes.size() >= sizeof word, "the file is truncated");
  std::memcpy(&word, bytes.data(), sizeof word);
  bytes = bytes.subspan(sizeof word);
  return word;
}

Chunks splitChunks(ByteSpan file) {
  constexpr std::uint32_t kJsonChunk = 0x4E4F534A;
  constexpr std::uint32_t kBinaryChunk = 0x004E4942;
  constexpr std::size_t kHeaderBytes = 12;
  if (!asText(file).starts_with("glTF")) return {.json = file};

  ByteSpan rest = file.subspan(4);
  const std::uint32_t version = takeWord(rest);
  if (version != 2) fail(ErrorCode::kUnsupported, "it is glTF version {}; only version 2 is read", version);
  const std::uint32_t length = takeWord(rest);
  checkData(length <= file.size(), "the file is truncated: it has {} of {} bytes", file.size(), length);
  checkData(length >= kHeaderBytes, "its header is corrupt");

  Chunks chunks;
  for (rest = rest.first(length - kHeaderBytes); !rest.empty();) {
    const std::uint32_t size = takeWord(rest);
    const std::uint32_t type = takeWord(rest);
    checkData(size <= rest.size(), "a chunk runs past the end of the file");
    if (type == kJsonChunk && chunks.json.empty()) chunks.json = rest.first(size);
    if (type == kBinaryChunk && chunks.binary.empty()) chunks.binary = rest.first(size);
    rest = rest.subspan(size);
  }
  return chunks;
}

/// Extensions that are read, or that change only what can be left out: kinds of image, finer points of materials.
bool isKnown(std::string_view extension) {
  constexpr std::string_view kKnown =
      " EXT_mesh_gpu_instancing EXT_meshopt_compression EXT_texture_avif EXT_texture_webp KHR_draco_mesh_compression"
      " KHR_lights_punctual KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_diffuse_transmission"
      " KHR_materials_dispersion KHR_materials_emissive_strength KHR_materials_ior KHR_materials_iridescence"
      " KHR_materials_pbrSpecularGlossiness KHR_materials_sheen KHR_materials_specular KHR_materials_transmission"
      " KHR_materials_unlit KHR_materials_variants KHR_materials_volume KHR_mesh_quantization KHR_meshopt_compression"
      " KHR_node_hoverability KHR_node_selectability KHR_node_visibility KHR_texture_basisu KHR_texture_transform"
      " KHR_xmp_json_ld MSFT_texture_dds ";
  return kKnown.find(formatted(" {} ", extension)) != std::string_view::npos;
}

void checkCompatible(const Json& root) {
  const std::string version = root["asset"]["version"].text();
  checkData(!version.empty(), "not a glTF file: it has no asset version");
  const std::string least = root["asset"]["minVersion"].text("2.0");
  if (!version.starts_with("2") || least != "2.0") {
    fail(ErrorCode::kUnsupported, "it needs glTF version {}; only 2.0 is read",
         quote(least != "2.0" ? least : version));
  }
  for (const Json& extension : root["extensionsRequired"].items()) {
    if (!isKnown(extension.text())) {
      fail(ErrorCode::kUnsupported, "it requires the extension {}, which is not supported", quote(extension.text()));
    }
  }
}

}  // namespace

Document::Document(ImportJob& job) : job_(&job), file_(job.readWhole()) {
  const Chunks chunks = splitChunks(file_);
  std::string_view text = asText(chunks.json);
  while (text.ends_with('\0')) text.remove_suffix(1);  // some exporters pad with zeros
  simdjson::dom::element element;
  const simdjson::error_code error = parser_.parse(text.data(), text.size()).get(element);
  checkData(error != simdjson::DEPTH_ERROR, "its JSON is nested more than {} deep", parser_.max_depth());
  checkData(error == simdjson::SUCCESS, "its JSON is truncated or not valid: {}", simdjson::error_message(error));

  root_ = Json(element, "the document");
  checkCompatible(root_);
  binary_chunk_ = chunks.binary;
  accessors_ = root_["accessors"].items();
  views_ = root_["bufferViews"].items();
  buffers_ = root_["buffers"].items();
  for (const char* list : {"buffers", "images"}) {
    for (const Json& file : root_[list].items()) mentionUri(job, file["uri"].textView());
  }
}

ByteSpan Document::buffer(const Json& index) {
  const std::uint32_t number = index.index(buffers_.size());
  const Json uri = buffers_[number]["uri"];
  if (!uri) return number == 0 ? binary_chunk_ : ByteSpan{};
  if (!read_buffers_.contains(number)) read_buffers_[number] = readUri(*job_, uri.textView());
  return read_buffers_[number];
}

ByteSpan Document::range(const Json& object) {
  const ByteSpan bytes = buffer(object["buffer"]);
  const std::uint64_t offset = object["byteOffset"].count(0);
  const std::uint64_t length = object["byteLength"].count();
  checkData(offset + length <= bytes.size(), "buffer {} is truncated: it has {} bytes, and a view needs {}",
            object["buffer"].count(), bytes.size(), offset + length);
  return bytes.subspan(offset, length);
}

BufferView Document::view(const Json& index) {
  const std::uint32_t number = index.index(views_.size());
  const Json& view = views_[number];
  const std::uint64_t stride = view["byteStride"].count(0);
  checkData(stride <= 256, "view {} has a stride of {}", number, stride);

  Json compression = view["extensions"]["EXT_meshopt_compression"];
  if (!compression) compression = view["extensions"]["KHR_meshopt_compression"];
  if (!compression) return {.bytes = range(view), .stride = stride};
  if (!decoded_views_.contains(number)) decoded_views_[number] = decodeMeshopt(*job_, compression, range(compression));
  return {.bytes = decoded_views_[number], .stride = stride};
}

}  // namespace myr::import::gltf
