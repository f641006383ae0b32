#include "animation/cast.h"

#include "common/failure.h"
#include "common/parallel.h"

namespace app {

MyrAnimationDesc Actor::animation() const {
  return {.struct_size = sizeof(MyrAnimationDesc),
          .layer_count = static_cast<std::uint32_t>(layers.size()),
          .look_at_count = static_cast<std::uint32_t>(look_ats.size()),
          .reach_count = static_cast<std::uint32_t>(reaches.size()),
          .layers = layers.data(),
          .look_ats = look_ats.data(),
          .reaches = reaches.data()};
}

Cast::Cast(const MyrContents* rig, const MyrContents* model, Director director)
    : model_(model), director_(std::move(director)) {
  const MyrSkeletonDesc desc{.struct_size = sizeof desc, .contents = rig};
  skeleton_.reset(get<MyrSkeleton*>(myrCreateSkeleton, &desc), myrDestroySkeleton);
  clips_.resize(get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton()).clip_count);
  for (std::uint32_t i = 0; i < clips_.size(); ++i) clips_[i] = get<MyrClipInfo>(myrGetClipInfo, skeleton(), i);
}

std::vector<std::string> Cast::clipNames() const {
  std::vector<std::string> names;
  names.reserve(clips_.size());
  for (const MyrClipInfo& clip : clips_) names.push_back(*clip.name != '\0' ? clip.name : std::to_string(names.size()));
  return names;
}

bool Cast::isAnimated() const {
  return isDirected() || playback_.clip != MYR_NONE || playback_.second_clip != MYR_NONE;
}

const MyrAttachment& Cast::attachmentOf(const Actor& actor, std::uint32_t node) const {
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    for (const MyrAttachment& attachment : partOf(actor, slot).attachments) {
      if (attachment.node == node) return attachment;
    }
  }
  throw Failure("the actor has no part with node {}", node);
}

Part Cast::fit(std::string name, std::vector<std::uint32_t> nodes) const {
  const MyrPartDesc desc{.struct_size = sizeof desc,
                         .node_count = static_cast<std::uint32_t>(nodes.size()),
                         .contents = model_,
                         .nodes = nodes.data()};
  const std::shared_ptr<const MyrFit> made(get<MyrFit*>(myrFitPart, skeleton(), &desc), myrDestroyFit);
  Part part{std::move(name), std::move(nodes), made, std::vector<MyrAttachment>(myrGetAttachmentCount(made.get()))};
  for (std::uint32_t i = 0; i < part.attachments.size(); ++i) {
    part.attachments[i] = get<MyrAttachment>(myrGetAttachment, made.get(), i);
  }
  return part;
}

void Cast::play(const Playback& playback) {
  playback_ = playback;
  if (actors.size() > 1 && !workers_) {
    const MyrWorkersDesc desc = describeSharedWorkers();
    workers_.reset(get<MyrWorkers*>(myrCreateWorkers, &desc), myrDestroyWorkers);
  }
  forEachActor([&](std::uint32_t i) {
    actors[i].layers.clear();
    actors[i].look_ats.clear();
    actors[i].reaches.clear();
    if (director_) {
      director_(playback_, i, actors[i]);
    } else {
      playClips(actors[i]);
    }
  });
}

void Cast::forEachActor(const std::function<void(std::uint32_t)>& work) const {
  constexpr std::uint32_t kActorsWorthAThread = 64;
  forEachInParallel(static_cast<std::uint32_t>(actors.size()), work, kActorsWorthAThread);
}

void Cast::playClips(Actor& actor) const {
  for (const auto& [clip, weight] : {std::pair(playback_.clip, 1.0F), {playback_.second_clip, playback_.blend}}) {
    if (clip == MYR_NONE) continue;
    // Its very end is its last pose, and not its first again.
    const bool loop = static_cast<float>(playback_.time) > clips_[clip].duration;
    actor.layers.push_back(
        {.struct_size = sizeof(MyrLayer), .clip = clip, .time = playback_.time, .weight = weight, .loops = loop});
  }
}

}  // namespace app
