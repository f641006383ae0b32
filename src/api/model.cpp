// A model changes the scene only as a host could, through the API.
#include <myriad/model.h>

#include <myriad/handles.hpp>

#include "api/boundary.h"
#include "api/calls.h"
#include "api/objects.h"
#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

struct MyrModel {
 public:
  explicit MyrModel(MyrRenderer* renderer) : renderer_(renderer) {}
  MyrModel(MyrModel&&) = delete;

  ~MyrModel() {
    posed_.reset();
    for (const MyrInstanceId instance : rigidInstances()) myrRemoveInstance(renderer_, instance, nullptr);
    if (owns_asset_) myrUnloadAsset(renderer_, asset_, nullptr);
  }

  /// Apart from the constructor, so that the destructor undoes whatever part of it was done.
  void add(const MyrModelDesc& desc) {
    checkArgument(desc.asset != nullptr, "desc->asset is NULL");
    checkArgument(desc.loaded.value == 0 || renderer_->assets().isLoadedFrom(desc.loaded.value, *desc.asset->asset),
                  "desc->loaded is the id of another asset than desc->asset");
    const MyrContents* contents = myrGetAssetContents(desc.asset);
    asset_ = desc.loaded.value != 0 ? desc.loaded : get<MyrAssetId>(myrLoadAsset, renderer_, desc.asset);
    owns_asset_ = desc.loaded.value == 0;

    const glm::dmat4 world_from_model = toMatrix(desc.world_from_model);
    std::vector<std::uint32_t> deformed;
    const std::uint32_t node_count = get<MyrContentsInfo>(myrGetContentsInfo, contents).node_count;
    for (std::uint32_t i = 0; i < node_count; ++i) {
      const auto node = get<MyrNode>(myrGetNode, contents, i);
      if (node.mesh == MYR_NONE) continue;
      if (node.skin != MYR_NONE || node.morph_count > 0) {
        deformed.push_back(i);
        continue;
      }
      const MyrTransform placed = describe(world_from_model * toMatrix(&node.world_from_node));
      const MyrInstanceDesc instance{sizeof instance, node.mesh, asset_, &placed, desc.options};
      nodes_.push_back(i);
      instances_.emplace_back();
      model_from_mesh_.push_back(node.world_from_node);
      call(myrAddInstance, renderer_, &instance, &instances_.back());
    }
    if (!deformed.empty()) addPosed(desc, contents, deformed);
  }

  void move(const MyrTransform& world_from_model) {
    const glm::dmat4 matrix = toMatrix(&world_from_model);
    checkArgument(isFinite(matrix), "world_from_model is not finite");
    std::vector<MyrTransform> placed(model_from_mesh_.size());
    std::ranges::transform(model_from_mesh_, placed.begin(),
                           [&](const MyrTransform& node) { return describe(matrix * toMatrix(&node)); });
    call(myrMoveInstances, renderer_, static_cast<std::uint32_t>(placed.size()), instances_.data(), placed.data());
    const MyrCharacterUpdate update{
        .struct_size = sizeof update, .character = posed_.get(), .world_from_character = &world_from_model};
    if (posed_) call(myrUpdateCharacters, nullptr, 1U, &update);
  }

  void setOptions(const MyrInstanceOptions* options) {
    for (const MyrInstanceId instance : rigidInstances()) call(myrSetInstanceOptions, renderer_, instance, options);
    if (posed_) call(myrSetCharacterOptions, posed_.get(), options);
  }

  [[nodiscard]] MyrModelInfo info() const {
    return {.instance_count = static_cast<std::uint32_t>(instances_.size()),
            .asset = asset_,
            .instances = instances_.data(),
            .instance_nodes = nodes_.data()};
  }

 private:
  [[nodiscard]] std::span<const MyrInstanceId> rigidInstances() const {
    return std::span(instances_).first(model_from_mesh_.size());
  }

  /// Only these nodes go through a skeleton, whose floats would cost the rest of a large scene their precision.
  void addPosed(const MyrModelDesc& desc, const MyrContents* contents, std::span<const std::uint32_t> nodes) {
    const MyrSkeletonDesc rig{.struct_size = sizeof rig, .contents = contents};
    const myriad::Skeleton skeleton(get<MyrSkeleton*>(myrCreateSkeleton, &rig));
    const MyrCharacterDesc character{
        .struct_size = sizeof character, .skeleton = skeleton.get(), .world_from_character = desc.world_from_model};
    posed_.reset(get<MyrCharacter*>(myrCreateCharacter, renderer_, &character));
    call(myrSetCharacterOptions, posed_.get(), desc.options);
    const MyrPartDesc part{.struct_size = sizeof part,
                           .node_count = static_cast<std::uint32_t>(nodes.size()),
                           .contents = contents,
                           .nodes = nodes.data()};
    call(myrSetCharacterPart, posed_.get(), "model", asset_, &part);

    const auto added = get<MyrCharacterInfo>(myrGetCharacterInfo, posed_.get());
    instances_.insert(instances_.end(), added.instances, added.instances + added.instance_count);
    nodes_.insert(nodes_.end(), added.instance_nodes, added.instance_nodes + added.instance_count);
  }

  MyrRenderer* renderer_;
  MyrAssetId asset_{};
  bool owns_asset_ = false;
  std::vector<MyrInstanceId> instances_;       ///< The rigid ones, and then the character's.
  std::vector<std::uint32_t> nodes_;           ///< Of each instance.
  std::vector<MyrTransform> model_from_mesh_;  ///< Of each rigid instance.
  myriad::Character posed_;                    ///< None unless a mesh is skinned or morphed.
};

MyrResult myrAddModel(MyrRenderer* renderer, const MyrModelDesc* desc, MyrModel** model, MyrError* error) {
  return guard(error, [&] {
    required(model, "model") = nullptr;
    checkArgument(renderer != nullptr, "renderer is NULL");
    auto added = std::make_unique<MyrModel>(renderer);
    added->add(readStruct(desc, "desc"));
    *model = added.release();
  });
}

void myrRemoveModel(MyrModel* model) { delete model; }

MyrResult myrMoveModels(std::uint32_t count, MyrModel* const* models, const MyrTransform* world_from_model,
                        MyrError* error) {
  return guard(error, [&] {
    checkArgument(count == 0 || (models != nullptr && world_from_model != nullptr),
                  "models or world_from_model is NULL");
    for (std::uint32_t i = 0; i < count; ++i) {
      withinItem("model", i, [&] { required(models[i], "it").move(world_from_model[i]); });
    }
  });
}

MyrResult myrSetModelOptions(MyrModel* model, const MyrInstanceOptions* options, MyrError* error) {
  return guard(error, [&] { required(model, "model").setOptions(options); });
}

MyrResult myrGetModelInfo(const MyrModel* model, MyrModelInfo* info, MyrError* error) {
  return guard(error, [&] { writeStruct(info, required(model, "model").info(), "info"); });
}
