#include "api/host_reader.h"

#include "api/boundary.h"

struct MyrRead {
  std::shared_ptr<const MyrReader> reader;  ///< Not released while a read is open.
  myr::Bytes bytes;
  myr::ByteSource::Done done;
};

namespace myr::api {
namespace {

void release(const MyrReader* reader) {
  if (reader->release != nullptr) reader->release(reader->user);
  delete reader;
}

class HostReader : public ByteSource {
 public:
  explicit HostReader(const MyrReader& reader) : reader_(new MyrReader(reader), release) {
    checkArgument(reader.read != nullptr, "reader->read is NULL");
  }

  [[nodiscard]] std::uint64_t size() const override { return reader_->size; }

 private:
  void start(std::uint64_t offset, std::uint64_t count, Done done) const override {
    auto* read = new MyrRead{.reader = reader_, .bytes = Bytes(count), .done = std::move(done)};
    reader_->read(reader_->user, offset, count, read->bytes.data(), read);
  }

  std::shared_ptr<const MyrReader> reader_;
};

}  // namespace

std::unique_ptr<ByteSource> wrapReader(const MyrReader* reader) {
  return std::make_unique<HostReader>(readStruct(reader, "reader"));
}

}  // namespace myr::api

void myrFinishRead(MyrRead* read, std::uint64_t bytes_read, const char* failure) {
  const std::unique_ptr<MyrRead> owned(read);
  // If even this fails, the read is given up when its time runs out.
  myr::api::guard(nullptr, [&] {
    myr::ReadResult result{.bytes = std::move(myr::api::required(read, "read").bytes)};
    if (failure != nullptr) {
      result.failure = myr::formatted("cannot read: {}", failure);
    } else if (bytes_read != result.bytes.size()) {
      result.failure = myr::formatted("a read came short, with {} of {} bytes", bytes_read, result.bytes.size());
    }
    read->done(std::move(result));
  });
}
