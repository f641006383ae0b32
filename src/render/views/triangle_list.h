#pragma once

#include <cstdint>

#include "render/frames_in_flight.h"

namespace myr::render {

/// The indices and records of what vertex shaders draw; see layout/work.h. It lies outside the budget, and grows to
/// what frames have wanted. Until it has, a batch that does not fit is drawn without indices, which is only slower.
class TriangleList {
 public:
  /// The device must outlive this. Nothing is allocated yet.
  explicit TriangleList(const gpu::Device& device);

  /// Makes room for `least` triangles, which is at most `most()`, and if it can, for what earlier frames wanted.
  void provide(Frame& frame, std::uint32_t least);
  /// Of a traversal that the GPU has finished, and which had room for `capacity`. Returns true if the next has more.
  bool noteWanted(std::uint32_t triangles, std::uint32_t capacity);

  /// In triangles.
  [[nodiscard]] std::uint32_t most() const { return most_; }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint64_t indexOffset() const;

  gpu::Buffer buffer;

 private:
  void grow(Frame& frame, std::uint32_t capacity);

  const gpu::Device* device_;
  std::uint32_t most_;
  std::uint32_t capacity_ = 0;
  std::uint32_t wanted_ = 0;
  bool may_grow_ = true;  ///< Until memory is refused.
};

}  // namespace myr::render
