#include "viewer/animation_panel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/widgets.h"

namespace app::viewer {
namespace {

/// How much of a directed scene can be scrubbed at once.
constexpr float kDirectedSeconds = 60.0F;

std::uint32_t chooseFrom(const char* name, std::uint32_t chosen, std::vector<std::string> labels) {
  std::ranges::transform(labels, labels.begin(), printable);
  return chooseName(name, chosen, labels);
}

std::uint32_t chooseClip(const char* name, std::uint32_t clip, const char* none, const Cast& cast) {
  std::vector<std::string> labels = cast.clipNames();
  labels.insert(labels.begin(), none);
  const std::uint32_t chosen = chooseFrom(name, clip == MYR_NONE ? 0 : clip + 1, std::move(labels));
  return chosen == 0 ? MYR_NONE : chosen - 1;
}

float lengthOf(const Playback& playback, const Cast& cast) {
  if (playback.clip == MYR_NONE && cast.isDirected()) return kDirectedSeconds;
  const std::uint32_t clip = playback.clip != MYR_NONE ? playback.clip : playback.second_clip;
  return clip != MYR_NONE ? cast.clips()[clip].duration : 0.0F;
}

void drawPlayback(Session& session, const Cast& cast) {
  if (toggleButton(session.playing ? "Pause###play" : "Play###play", session.playing, shareOfRow(1))) {
    AnimationPanel::togglePlaying(session);
  }
  hint("Or press Space");

  Playback playback = cast.playback();
  playback.clip = chooseClip("Clip", playback.clip, cast.isDirected() ? "Each its own" : "Rest pose", cast);
  const float length = std::max(lengthOf(playback, cast), 0.01F);
  auto time = static_cast<float>(playback.time > length ? std::fmod(playback.time, length) : playback.time);
  if (slider("Time", time, 0.0F, length, "%.2f s")) {
    playback.time = time;
    session.playing = false;
  }
  slider("Speed", session.preferences.playing_speed, 0.05F, 4.0F, "%.2fx", ImGuiSliderFlags_Logarithmic);

  ImGui::SeparatorText("Blend");
  ImGui::BeginDisabled(cast.isDirected() && playback.clip == MYR_NONE);
  playback.second_clip = chooseClip("Toward", playback.second_clip, "Nothing", cast);
  slider("Weight", playback.blend, 0.0F, 1.0F);
  ImGui::EndDisabled();
  if (playback != cast.playback()) session.scene()->play(playback);
}

void drawParts(Session& session, const Cast& cast) {
  if (std::ranges::none_of(cast.slots, [](const Slot& slot) { return slot.parts.size() > 1; })) return;
  ImGui::SeparatorText("Parts");
  const std::optional<std::size_t> actor = session.picked ? session.picked->actor : std::nullopt;
  if (!actor) {
    paragraph("Click on a mech to swap its parts.");
    return;
  }
  for (std::size_t slot = 0; slot < cast.slots.size(); ++slot) {
    const auto& [name, parts] = cast.slots[slot];
    std::vector<std::string> labels(parts.size());
    std::ranges::transform(parts, labels.begin(), &Part::name);
    const std::uint32_t before = cast.actors[*actor].parts[slot];
    if (const std::uint32_t part = chooseFrom(name.c_str(), before, std::move(labels)); part != before) {
      session.notices().attempt([&] { session.scene()->swapPart(*actor, slot, part); });
    }
  }
}

}  // namespace

bool AnimationPanel::appliesTo(const Scene& scene) {
  const myriad::Asset& asset = scene.model()->asset;
  return scene.cast() ||
         (asset && get<MyrContentsInfo>(myrGetContentsInfo, myrGetAssetContents(asset.get())).clip_count > 0);
}

void AnimationPanel::togglePlaying(Session& session) {
  Scene& scene = *session.scene();
  const std::optional<Cast>& cast = scene.cast();
  if (!cast) {
    if (appliesTo(scene)) session.animate();
    return;
  }
  if (!session.playing && !cast->isAnimated() && !cast->clips().empty()) scene.play({.clip = 0});
  session.playing = !session.playing && cast->isAnimated();
}

void AnimationPanel::draw(Session& session) {
  if (const std::optional<Cast>& cast = session.scene()->cast()) {
    drawPlayback(session, *cast);
    drawParts(session, *cast);
  } else if (toggleButton("Play", false, shareOfRow(1))) {
    togglePlaying(session);
  }
}

void AnimationPanel::advance(Session& session) {
  const std::optional<Cast>& cast = session.scene()->cast();
  const bool playing = session.playing && cast && cast->isAnimated();
  const double seconds = clock_.step(playing, 0.0);
  if (!cast || !playing) return;
  Playback playback = cast->playback();
  playback.time += seconds * session.preferences.playing_speed;
  session.scene()->play(playback);
}

}  // namespace app::viewer
