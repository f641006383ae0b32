#include "core/byte_source.h"

#include <future>

#include "core/error.h"

namespace myr {
namespace {

class FileSource : public ByteSource {
 public:
  explicit FileSource(const std::string& path) : file_(path) {}

  [[nodiscard]] std::uint64_t size() const override { return file_.size(); }

 private:
  void start(std::uint64_t offset, std::uint64_t count, Done done) const override {
    ReadResult result;
    try {
      result.bytes = file_.read(offset, count);
    } catch (const Error& error) {
      result.failure = error.what();
    }
    done(std::move(result));
  }

  InputFile file_;
};

}  // namespace

Bytes ReadResult::take() && {
  if (!failure.empty()) fail(ErrorCode::kIo, "{}", failure);
  return std::move(bytes);
}

void ByteSource::startRead(std::uint64_t offset, std::uint64_t count, Done done) const {
  checkData(offset <= size() && count <= size() - offset, "the file is truncated");
  start(offset, count, std::move(done));
}

Bytes ByteSource::read(std::uint64_t offset, std::uint64_t count) const {
  const auto promise = std::make_shared<std::promise<ReadResult>>();
  std::future<ReadResult> future = promise->get_future();
  startRead(offset, count, [promise](ReadResult result) { promise->set_value(std::move(result)); });
  return future.get().take();
}

std::unique_ptr<ByteSource> openFileSource(const std::string& path) { return std::make_unique<FileSource>(path); }

}  // namespace myr
