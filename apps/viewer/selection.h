// What a person has done to the entries of an outline: selected them, hidden them and isolated them.
#pragma once

#include <span>
#include <vector>

#include "viewer/outline.h"

namespace app::viewer {

class Selection {
 public:
  Selection() = default;
  /// `outline` must outlive this.
  explicit Selection(const Outline& outline) : outline_(&outline), covered_(outline.size()) {}

  /// In the outline's order.
  [[nodiscard]] std::span<const std::uint32_t> entries() const { return entries_; }
  [[nodiscard]] bool has(std::uint32_t entry) const;
  /// True if it has that entry, or one above it.
  [[nodiscard]] bool covers(std::uint32_t entry) const { return covered_[entry]; }
  /// Around what it covers, as `cast` stands now. Empty if that is no mesh.
  [[nodiscard]] Bounds bounds(const MyrAsset* asset, const std::optional<Cast>& cast) const;

  /// They are in the outline's order.
  void set(std::vector<std::uint32_t> entries);
  void toggle(std::uint32_t entry);

 private:
  const Outline* outline_ = nullptr;
  std::vector<std::uint32_t> entries_;
  std::vector<bool> covered_;
  Bounds unposed_bounds_;
};

/// Hiding an entry hides all below it. Isolating some hides all that is not below them, until it is undone.
class Visibility {
 public:
  Visibility() = default;
  /// `outline` must outlive this.
  explicit Visibility(const Outline& outline)
      : outline_(&outline), hidden_(outline.size()), shown_(outline.size(), true) {}

  /// True if that entry itself was hidden.
  [[nodiscard]] bool isHidden(std::uint32_t entry) const { return hidden_[entry]; }
  /// For each entry, whether it is drawn.
  [[nodiscard]] const std::vector<bool>& shown() const { return shown_; }
  [[nodiscard]] bool showsAll() const { return shows_all_; }
  [[nodiscard]] bool isIsolating() const { return !isolated_.empty(); }
  /// Rises with each change, from 0.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// Hides them, unless they all are: then it shows them.
  void toggleHidden(std::span<const std::uint32_t> entries);
  /// Isolates them, in the outline's order. With none, or those that are isolated already, it stops.
  void toggleIsolated(std::span<const std::uint32_t> entries);
  void showAll();

 private:
  void update();

  const Outline* outline_ = nullptr;
  std::vector<bool> hidden_;
  std::vector<std::uint32_t> isolated_;
  std::vector<bool> shown_;
  bool shows_all_ = true;
  std::uint64_t version_ = 0;
};

}  // namespace app::viewer
