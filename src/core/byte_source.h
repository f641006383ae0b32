#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "core/file.h"

namespace myr {

/// What came of a read.
struct ReadResult {
  Bytes bytes;
  std::string failure;  ///< Empty if it has all the bytes.

  /// Fails if the read did.
  Bytes take() &&;
};

/// Bytes that are read in ranges, by any number of threads: a file, or whatever the host keeps them in.
class ByteSource {
 public:
  using Done = std::function<void(ReadResult)>;

  ByteSource() = default;
  ByteSource(ByteSource&&) = delete;
  virtual ~ByteSource() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Calls `done` once, now or later, on any thread. Fails at once if the range is not within the size.
  void startRead(std::uint64_t offset, std::uint64_t count, Done done) const;
  /// Waits for the bytes, or fails.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::uint64_t count) const;

 private:
  virtual void start(std::uint64_t offset, std::uint64_t count, Done done) const = 0;
};

std::unique_ptr<ByteSource> openFileSource(const std::string& path);

}  // namespace myr
