#pragma once

#include <optional>
#include <vector>

#include "paint/random_liveries.h"
#include "viewer/session.h"

namespace app::viewer {

/// Changes the liveries of a session's scene, one of them at a time, and can undo that.
class PaintEditor {
 public:
  /// What a click on the model does.
  enum class Tool : std::uint8_t { kNone, kPlace, kMove };

  /// `session` must outlive this, and have a scene whenever this is used.
  explicit PaintEditor(Session& session) : session_(&session) {}

  /// Forgets all that belonged to the model before.
  void reset();

  [[nodiscard]] std::size_t count() const { return liveries().size(); }
  [[nodiscard]] std::size_t chosen() const { return chosen_; }
  /// The chosen one; a blank one if the scene is unpainted.
  [[nodiscard]] Livery livery() const { return count() > 0 ? liveries()[chosen_] : Livery(); }
  /// Who was clicked last, or else the first to wear the chosen livery.
  [[nodiscard]] Wearer wearer() const;
  void choose(std::size_t index);

  /// With `merge`, it is undone together with the change before: for the steps of one drag.
  void change(Livery livery, bool merge = false);
  void load(const std::string& path);
  void save(const std::string& path);
  void randomise();
  /// Takes all paint off the scene.
  void strip();
  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  void undo();

  /// Chooses the livery of what was clicked, and uses the tool on it.
  void click(const Hit& hit);

  Tool tool = Tool::kNone;
  Decal brush{.art = makeShape("star")};  ///< A placed decal gets all of this but its place and size.
  std::optional<std::size_t> decal;       ///< The one of the chosen livery that is being edited.

 private:
  /// What to put back: one livery, or else all of them.
  struct Step {
    std::optional<std::size_t> index;
    std::vector<Livery> liveries;
  };

  [[nodiscard]] const std::vector<Livery>& liveries() const { return session_->scene()->liveries(); }
  /// Returns false if the renderer refused.
  bool apply(Step step);
  void record(Step step, bool merge);

  Session* session_;
  std::size_t chosen_ = 0;
  std::vector<Step> undo_;
  std::optional<RandomLiveries> random_;
  std::uint32_t seed_ = 0;
};

}  // namespace app::viewer
