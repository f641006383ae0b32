#pragma once

#include <myriad/renderer.h>

#include <glm/glm.hpp>

#include <span>
#include <vector>

namespace app::python {

/// One of an array of matrices as NumPy has them, row by row.
template <glm::length_t N>
glm::mat<N, N, double> matrixAt(std::span<const double> matrices, std::size_t index) {
  glm::mat<N, N, double> matrix;
  const std::span<const double> numbers = matrices.subspan(index * N * N, std::size_t{N} * N);
  for (glm::length_t i = 0; i < N * N; ++i) matrix[i % N][i / N] = numbers[static_cast<std::size_t>(i)];
  return matrix;
}

/// Pinhole cameras of one size, in the renderer's terms. It never changes.
class CameraBatch {
 public:
  /// There is a pose, a matrix of intrinsics and a world for each. A failure names the one at fault.
  CameraBatch(std::span<const double> poses, std::span<const double> intrinsics, std::span<const std::uint32_t> worlds,
              glm::uvec2 size, double near_plane, bool is_opengl);
  CameraBatch(CameraBatch&&) = delete;

  [[nodiscard]] std::span<const MyrCamera> cameras() const { return cameras_; }
  [[nodiscard]] glm::uvec2 size() const { return size_; }

 private:
  glm::uvec2 size_;
  std::vector<glm::mat4> projections_;
  std::vector<MyrCamera> cameras_;  ///< They point to those.
};

}  // namespace app::python
