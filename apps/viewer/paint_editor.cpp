#include "viewer/paint_editor.h"

#include <glm/gtc/type_ptr.hpp>

#include "common/output_files.h"
#include "paint/livery_file.h"

namespace app::viewer {
namespace {

constexpr std::size_t kMostSteps = 256;
/// The height of a new decal, as a share of the picture's.
constexpr double kDecalShare = 0.16;

/// To a power of ten that is about a thousandth of `scale`, so that a saved file reads well.
glm::vec3 tidy(const glm::dvec3& vector, double scale) {
  const double step = std::pow(10.0, std::floor(std::log10(scale)) - 2.0);
  return (glm::round(vector / step) * step) + 0.0;  // which clears the sign of a zero
}

/// A decal at a hit, upright and of a handy size as the camera sees it.
Decal fitDecal(const Hit& hit, const Eye& eye) {
  const glm::dmat4& paint_from_world = hit.paint_from_world;
  const glm::dmat3 turn(paint_from_world);
  const glm::dvec3 world = glm::make_vec3(hit.pick.position);
  const glm::dvec3 normal =
      glm::normalize(glm::transpose(glm::inverse(turn)) * glm::dvec3(glm::make_vec3(hit.pick.normal)));
  const double height = 2.0 * kDecalShare * eye.halfHeightAt(eye.toView(world).z) * glm::length(turn * eye.up);

  Decal decal{.position = tidy(paint_from_world * glm::dvec4(world, 1.0), height),
              .normal = tidy(normal, 0.1),
              .size = {0.0F, tidy(glm::dvec3(height), height).y}};
  const glm::dvec3 up = glm::cross(normal, glm::normalize(turn * eye.right));
  if (glm::length(up) > 0.1) decal.up = tidy(glm::normalize(glm::determinant(turn) < 0.0 ? -up : up), 0.1);
  return decal;
}

}  // namespace

void PaintEditor::reset() {
  tool = Tool::kNone;
  decal.reset();
  chosen_ = 0;
  undo_.clear();
  random_.reset();
}

Wearer PaintEditor::wearer() const {
  const Wearers& wearers = session_->scene()->model()->wearers;
  if (wearers.all.empty()) return {.min = glm::vec3(-1.0F), .max = glm::vec3(1.0F)};
  const std::optional<Hit>& clicked = session_->picked;
  return wearers.all[clicked && clicked->wearer ? *clicked->wearer : chosen_ % wearers.all.size()];
}

void PaintEditor::choose(std::size_t index) {
  if (index != chosen_) decal.reset();
  chosen_ = index;
}

bool PaintEditor::apply(Step step) {
  const bool applied = session_->notices().attempt([&] {
    if (step.index) {
      session_->scene()->repaint(*step.index, std::move(step.liveries.front()));
    } else {
      session_->scene()->wear(std::move(step.liveries));
    }
  });
  choose(step.index.value_or(chosen_ < count() ? chosen_ : 0));
  if (decal && *decal >= livery().decals.size()) decal.reset();
  return applied;
}

void PaintEditor::record(Step step, bool merge) {
  Step back{step.index, step.index ? std::vector{livery()} : liveries()};
  if (!apply(std::move(step)) || (merge && canUndo())) return;
  if (undo_.size() == kMostSteps) undo_.erase(undo_.begin());
  undo_.push_back(std::move(back));
}

void PaintEditor::change(Livery livery, bool merge) {
  record({count() > 0 ? std::optional(chosen_) : std::nullopt, {std::move(livery)}}, merge);
}

void PaintEditor::load(const std::string& path) {
  session_->notices().attempt([&] {
    Livery read = readLivery(path);
    session_->notices().dismissErrors();
    warnOfMissingMaterials(read, session_->scene()->model()->contents, session_->notices().warnings());
    change(std::move(read));
  });
}

void PaintEditor::save(const std::string& path) {
  session_->notices().attempt([&] {
    Livery saved = livery();
    const FileListener spare = guardOutputs({path});
    for (const std::string& file : session_->scene()->model()->files) spare(file);
    for (const Livery& worn : liveries()) {
      for (const std::string& image : worn.imageFiles()) spare(image);
      if (worn.path != saved.path && !worn.path.empty()) spare(worn.path);  // its own file is there to be edited
    }
    saved.path = path;
    writeLivery(saved, path);
    if (count() > 0) apply({chosen_, {std::move(saved)}});
    session_->notices().add(Notices::Kind::kNews, "saved " + path);
  });
}

void PaintEditor::randomise() {
  if (!random_) random_.emplace(session_->scene()->model()->contents);
  decal.reset();
  change(random_->make(seed_++, wearer()));
}

void PaintEditor::strip() {
  if (count() > 0) record({}, false);
}

void PaintEditor::undo() {
  if (!canUndo()) return;
  apply(std::move(undo_.back()));
  undo_.pop_back();
}

void PaintEditor::click(const Hit& hit) {
  if (!hit.wearer) return;
  if (count() > 0) choose(*hit.wearer % count());
  if (tool == Tool::kNone) return;

  Livery edited = livery();
  const Decal fitted = fitDecal(hit, Eye(session_->navigator().camera()));
  if (tool == Tool::kMove) {
    tool = Tool::kNone;
  } else if (edited.decals.size() < MYR_MAX_DECALS) {
    decal = edited.decals.size();
    edited.decals.emplace_back(brush).size = fitted.size;
  } else {
    session_->notices().add(Notices::Kind::kWarning, formatted("a livery holds at most {} decals", MYR_MAX_DECALS));
    return;
  }
  if (!decal) return;
  Decal& placed = edited.decals[*decal];
  placed.position = fitted.position;
  placed.normal = fitted.normal;
  placed.up = fitted.up;
  change(std::move(edited));
}

}  // namespace app::viewer
