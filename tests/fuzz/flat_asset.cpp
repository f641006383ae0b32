// It is linked in place of format/compression.cpp.
#include "fuzz/flat_asset.h"

#include <zstd.h>

#include <cstring>
#include <filesystem>

#include "core/error.h"
#include "format/compression.h"
#include "format/cut.h"
#include "format/verify.h"

namespace fuzz {
namespace {

using namespace myr;

Bytes* recording = nullptr;  ///< While a real file is flattened.
ByteSpan replaying;          ///< Otherwise, what is left of a flat one.

/// A file whose checksum is zero, as every checksum is here. Past `bytes` it is all zeros.
class FileInMemory : public ByteSource {
 public:
  explicit FileInMemory(ByteSpan bytes) : bytes_(bytes) {
    checkData(bytes.size() >= sizeof header_, "the file is truncated");
    std::memcpy(&header_, bytes.data(), sizeof header_);
    header_.checksum = 0;
  }

  [[nodiscard]] std::uint64_t size() const override { return std::min<std::uint64_t>(header_.file_size, 1U << 20U); }
  [[nodiscard]] std::size_t frontSize() const {
    return std::min(sizeof header_ + (header_.section_count * sizeof(format::SectionRecord)), bytes_.size());
  }

 private:
  void start(std::uint64_t offset, std::uint64_t count, Done done) const override {
    Bytes read(count);
    if (offset < bytes_.size()) std::copy_n(&bytes_[offset], std::min(count, bytes_.size() - offset), read.begin());
    if (offset == 0 && count >= sizeof header_) std::memcpy(read.data(), &header_, sizeof header_);
    done({.bytes = std::move(read)});
  }

  ByteSpan bytes_;
  format::FileHeader header_{};
};

void readAll(ByteSpan bytes) {
  const format::Asset asset("input.myr", std::make_unique<FileInMemory>(bytes));
  // A renderer reads pages without verifying the file, so cuts come first.
  for (std::uint32_t mesh = 0; mesh < asset.meshes().size(); ++mesh) format::extractCut(asset, mesh, 0.0);
  format::verifyAsset(asset);
}

}  // namespace

void flattenAssetsIn(const std::string& folder) {
  std::error_code missing;
  for (std::filesystem::path path : std::filesystem::directory_iterator(folder, missing)) {
    if (path.extension() != ".myr") continue;
    const Bytes real = readFile(path);
    std::filesystem::remove(path);
    Bytes flat = real;
    flat.resize(FileInMemory(real).frontSize());
    recording = &flat;
    readAll(real);
    recording = nullptr;
    writeFileAtomically(path.replace_extension(".flat"), std::array{ByteSpan(flat)});
  }
}

void readFlatAsset(std::string_view flat) {
  const ByteSpan bytes = std::as_bytes(std::span(flat));
  replaying = bytes.subspan(FileInMemory(bytes).frontSize());
  readAll(bytes);
}

}  // namespace fuzz

namespace myr::format {

std::uint64_t checksum(ByteSpan /*bytes*/) { return 0; }

void checkStored(ByteSpan /*stored*/, std::uint64_t /*expected_checksum*/, std::uint64_t size) {
  checkData(fuzz::recording != nullptr || size <= fuzz::replaying.size(), "corrupt: the size does not match");
}

void decompress(ByteSpan stored, std::span<std::byte> bytes) {
  if (fuzz::recording != nullptr) {
    ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size());
    fuzz::recording->insert(fuzz::recording->end(), bytes.begin(), bytes.end());
    return;
  }
  checkData(bytes.size() <= fuzz::replaying.size(), "corrupt: it does not decompress");
  std::ranges::copy(fuzz::replaying.first(bytes.size()), bytes.begin());
  fuzz::replaying = fuzz::replaying.subspan(bytes.size());
}

}  // namespace myr::format
