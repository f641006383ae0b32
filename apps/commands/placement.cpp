#include "commands/placement.h"

#include <utility>

#include "commands/view_setup.h"
#include "paint/described_livery.h"

namespace app {

OpenInput::OpenInput(std::string input, myriad::Asset opened, const AnimationOptions& animation)
    : name(std::move(input)),
      asset(std::move(opened)),
      contents(contentsOfDrawable(asset.get())),
      cast(castFrom(name, myrGetAssetContents(asset.get()), animation, contents)) {}

const Cast& OpenInput::rig() const {
  if (cast) return *cast;
  if (!asset) throw UsageError("{}: it has no joints or clips", name);
  std::call_once(made_rig_, [&] {
    Contents all = contents;
    rig_ = std::make_unique<Cast>(castWholeModel(myrGetAssetContents(asset.get()), all));
  });
  return *rig_;
}

LoadedInput::LoadedInput(MyrRenderer* into, std::shared_ptr<const OpenInput> opened)
    : renderer(into), input(std::move(opened)), id(loadDrawable(renderer, input->asset.get())) {}

SharedLivery createLivery(MyrRenderer* renderer, const Livery& livery) {
  // The livery keeps its textures by itself.
  const auto release = [renderer](std::vector<MyrTextureId>* made) {
    for (const MyrTextureId texture : *made) myrDestroyTexture(renderer, texture, nullptr);
  };
  std::vector<MyrTextureId> textures;
  const std::unique_ptr<std::vector<MyrTextureId>, decltype(release)> owner(&textures, release);
  const DescribedLivery described(livery, [&](const SharedArt& art, MyrImageKind kind) {
    return textures.emplace_back(createTexture(renderer, *art, kind));
  });
  return {new MyrLiveryId(get<MyrLiveryId>(myrCreateLivery, renderer, described.get())), [renderer](MyrLiveryId* id) {
            myrDestroyLivery(renderer, *id, nullptr);
            delete id;
          }};
}

void InstanceMoves::apply(MyrRenderer* renderer) const {
  call(myrMoveInstances, renderer, static_cast<std::uint32_t>(instances.size()), instances.data(),
       world_from_mesh.data());
}

void Placement::Instances::clear() {
  for (const MyrInstanceId id : std::exchange(ids, {})) myrRemoveInstance(renderer, id, nullptr);
}

Placement::Placement(std::shared_ptr<const LoadedInput> loaded, const glm::dmat4& world_from_model,
                     const MyrInstanceOptions& options)
    : loaded_(std::move(loaded)),
      world_from_model_(world_from_model),
      options_(options),
      instances_(loaded_->renderer),
      lights_(loaded_->renderer, input().model(), input().contents) {
  lights_.place(world_from_model, options.world);
  instances_.ids.reserve(input().contents.instances.size());
  for (const MyrNode& node : input().contents.instances) {
    const MyrTransform placed = toTransform(world_from_model * toMatrix(node.world_from_node));
    const MyrInstanceDesc desc{sizeof desc, node.mesh, loaded_->id, &placed, &options_};
    instances_.ids.push_back(get<MyrInstanceId>(myrAddInstance, loaded_->renderer, &desc));
  }
  if (const std::optional<Cast>& cast = input().cast) addCharacters(*cast);
}

void Placement::addCharacters(const Cast& cast) {
  characters_ = Characters(loaded_->renderer, loaded_->id, cast);
  cast_ = std::make_unique<Cast>(cast);
  setOptions(options_);
  lights_.follow(cast);
  updateCharacters(false);
}

void Placement::updateCharacters(bool with_joints) const {
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    const MyrTransform placed = toTransform(world_from_model_ * toMatrix(cast_->actors[i].world_from_character));
    const MyrCharacterUpdate update{.struct_size = sizeof update,
                                    .character = characters_.handle(i),
                                    .world_from_character = &placed,
                                    .joints = with_joints ? pose_->joints.data() : nullptr,
                                    .morph_weights = with_joints ? pose_->morph_weights.data() : nullptr};
    call(myrUpdateCharacters, nullptr, 1U, &update);
  }
}

void Placement::addTo(Bounds& bounds) const {
  const Contents& contents = input().contents;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::bvec3 is_far(corner & 1, corner & 2, corner & 4);
    bounds.add(world_from_model_ * glm::dvec4(glm::mix(contents.bounds_min, contents.bounds_max, is_far), 1.0));
  }
}

void Placement::move(const glm::dmat4& world_from_model, InstanceMoves& moves) {
  world_from_model_ = world_from_model;
  lights_.place(world_from_model, options_.world);
  for (std::size_t i = 0; i < instances_.ids.size(); ++i) {
    moves.instances.push_back(instances_.ids[i]);
    moves.world_from_mesh.push_back(
        toTransform(world_from_model * toMatrix(input().contents.instances[i].world_from_node)));
  }
  updateCharacters(false);
}

void Placement::setPose(std::shared_ptr<const Pose> pose) {
  if (pose == pose_) return;
  if (!cast_) {
    addCharacters(input().rig());
    instances_.clear();
    if (!liveries_.empty()) paint(liveries_);
  }
  pose_ = std::move(pose);
  const bool has_joints = pose_ && !pose_->joints.empty();
  if (has_joints) {
    lights_.follow(*cast_, pose_->joints);
  } else {
    cast_->play(pose_ ? pose_->playback : input().rig().playback());
    characters_.follow(*cast_);
    lights_.follow(*cast_);
  }
  updateCharacters(has_joints);
}

void Placement::setOptions(const MyrInstanceOptions& options) {
  options_ = options;
  for (const MyrInstanceId id : instances_.ids) call(myrSetInstanceOptions, loaded_->renderer, id, &options_);
  for (std::size_t i = 0; i < characters_.size(); ++i) characters_.setOptions(i, options_);
  lights_.place(world_from_model_, options_.world);
}

void Placement::paint(std::vector<SharedLivery> liveries) {
  const auto wornBy = [&](std::size_t wearer) {
    return liveries.empty() ? MyrLiveryId{} : *liveries[wearer % liveries.size()];
  };
  if (!cast_) {
    const Wearers wearers(input().asset.get(), input().contents);
    for (std::size_t i = 0; i < wearers.parts.size(); ++i) {
      const Wearers::Part& part = wearers.parts[i];
      call(myrPaintInstance, loaded_->renderer, instances_.ids[i], wornBy(part.wearer), &part.paint_from_mesh);
    }
  }
  for (std::size_t i = 0; i < characters_.size(); ++i) characters_.paint(i, wornBy(i));
  liveries_ = std::move(liveries);
}

}  // namespace app
