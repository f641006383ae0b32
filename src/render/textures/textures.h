#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "render/module.h"
#include "render/scene/gpu_scene.h"
#include "render/textures/tile_table.h"

namespace myr::render {

/// The GPU's side of virtual textures: the table of tiles, the chunks that hold them, and the requests for more.
class Textures : public Module {
 public:
  /// The table and the chunks never take more than `budget` bytes together.
  Textures(Context& context, GpuScene& scene, std::uint64_t budget);

  /// Any thread may use it.
  TileTable& table() { return table_; }
  /// What streaming must keep to.
  [[nodiscard]] streaming::TilePoolShape poolShape(std::uint64_t upload_bytes) const;
  /// Of a frame that the GPU has finished.
  streaming::TileFeedback takeFeedback(const Frame& frame);

  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void update(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  void count(RendererStats& stats) override;

 private:
  struct Chunk {
    std::uint64_t id = 0;
    std::shared_ptr<gpu::Image> image;
  };
  using Chunks = std::array<Chunk, layout::kTextureChunks>;
  /// Resident tiles are asked for once in each. A new one begins after a move, but only every few frames.
  struct Epoch {
    std::uint64_t number = 1;
    std::uint64_t first_frame = 0;
  };
  struct OfFrame {
    gpu::Buffer requests;
    std::uint32_t requests_so_far = 0;  ///< What its counter holds.
    Epoch epoch;
    std::uint64_t uploads_seen = 0;
    Chunks chunks;  ///< Those that it draws with; and once it has begun, those that they replaced.
    std::optional<streaming::Upload> headers;
    bool frees_table = false;  ///< No texture is left.
  };

  static gpu::ImageShape shapeOf(const streaming::ChunkShape& chunk);
  [[nodiscard]] std::uint64_t mostTableBytes() const;
  void writeHeaders(gpu::Commands& commands, OfFrame& own);
  void upload(gpu::Commands& commands, const streaming::TileUpload& tiles, const Chunks& before);

  Context* context_;
  GpuScene* scene_;
  std::uint64_t budget_;
  blocks::BlockFormat blocks_;
  TileTable table_;
  gpu::Buffer entries_;
  gpu::Buffer counters_;  ///< Of requests, for each slot of a frame.
  gpu::Image none_;       ///< Bound in place of a chunk that is not there.
  Chunks chunks_;
  std::vector<TileTable::Header> headers_;  ///< That are yet to be written.
  Epoch epoch_;
  std::uint64_t uploads_seen_ = 0;
  PerFrame<OfFrame> of_frames_;
};

}  // namespace myr::render
