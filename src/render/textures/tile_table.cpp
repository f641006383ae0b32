#include "render/textures/tile_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.h"

namespace myr::render {

TileTable::TileTable(std::uint32_t capacity) : shared_(std::make_shared<Shared>(capacity)) {}

TileTable::Lent TileTable::lend(streaming::TileSource source) {
  /// A run, until streaming and the GPU have done with it.
  struct Lease {
    explicit Lease(std::shared_ptr<Shared> from) : table(std::move(from)) {}
    Lease(Lease&&) = delete;
    ~Lease() {
      if (run.second == 0) return;
      const std::scoped_lock lock(table->mutex);
      table->returned.push_back(run);
      if (--table->lent == 0) table->extent = 0;
    }

    std::shared_ptr<Shared> table;
    std::pair<std::uint32_t, std::uint32_t> run;
  };

  const std::uint32_t count = streaming::TileEntries::wordsFor(source.size);
  const auto lease = std::make_shared<Lease>(shared_);
  {
    const std::scoped_lock lock(shared_->mutex);
    for (; !shared_->returned.empty(); shared_->returned.pop_back()) {
      const auto [first, words] = shared_->returned.back();
      std::erase_if(headers_, [&, word = first](const Header& header) { return header.word == word; });
      shared_->runs.release(first, words);
    }
    shared_->returned.reserve(std::bit_ceil(shared_->lent + 1));
    const std::optional<std::uint32_t> word = shared_->runs.allocate(count);
    if (!word)
      fail(ErrorCode::kOutOfMemory, "the table of tiles has no room for its images: raise texture_budget_bytes");
    lease->run = {*word, count};
    ++shared_->lent;
    shared_->extent = std::max(shared_->extent, *word + count);
    headers_.push_back({*word,
                        count,
                        {layout::packTextureShape(source.size, source.kind == ImageKind::kColor),
                         std::bit_cast<std::uint32_t>(source.mean)}});
  }
  const auto end = [table = shared_](const scene::Texture* texture) {
    delete texture;
    table->any_ended = true;
  };
  scene::SharedTexture texture(new scene::Texture{lease->run.first, source.kind}, end);
  return {std::move(texture), {.word = lease->run.first, .source = std::move(source), .lease = lease}};
}

void TileTable::watch(std::span<const scene::SharedTexture> textures) {
  const std::scoped_lock lock(shared_->mutex);
  for (const scene::SharedTexture& texture : textures) watched_.emplace_back(texture, texture->word);
}

std::vector<std::uint32_t> TileTable::takeEnded() {
  std::vector<std::uint32_t> words;
  if (!shared_->any_ended.exchange(false)) return words;
  const std::scoped_lock lock(shared_->mutex);
  words.reserve(watched_.size());
  std::erase_if(watched_, [&](const auto& watched) {
    if (!watched.first.expired()) return false;
    words.push_back(watched.second);
    return true;
  });
  return words;
}

std::vector<TileTable::Header> TileTable::takeHeaders() {
  const std::scoped_lock lock(shared_->mutex);
  return std::exchange(headers_, {});
}

std::uint32_t TileTable::extent() {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->extent;
}

bool TileTable::hasNews() {
  const std::scoped_lock lock(shared_->mutex);
  return !headers_.empty() || shared_->any_ended;
}

}  // namespace myr::render
