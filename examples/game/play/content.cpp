#include "game/play/content.h"

#include <myriad/compile_ahead.h>

#include <array>
#include <thread>

#include "game/play/materials.h"

namespace game {
namespace {

/// A game with a loading screen would draw that here.
void idle() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

}  // namespace

Library::Library(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  const MyrAssetDesc desc{.struct_size = sizeof desc, .path = reinterpret_cast<const char*>(name.c_str())};
  file.reset(get<MyrAsset*>(myrOpenAsset, &desc));
}

Mesh Library::mesh(std::string_view name, uint32_t skip) const {
  const uint32_t count = get<MyrContentsInfo>(myrGetContentsInfo, contents()).mesh_count;
  for (uint32_t index = 0; index < count; ++index) {
    if (get<MyrMeshInfo>(myrGetMeshInfo, file.get(), index).name == name && skip-- == 0) return {id, index};
  }
  throw std::runtime_error("the game's assets have no mesh named " + std::string(name));
}

Content::Content(MyrRenderer* owner, std::filesystem::path data_folder, std::span<const MyrViewDesc> views)
    : renderer(owner),
      folder(std::move(data_folder)),
      mechs(folder / "mechs.myr"),
      forest(folder / "forest.myr"),
      props(folder / "props.myr"),
      mech_shader(createMechShader(renderer)),
      cloak_shader(createCloakShader(renderer)),
      flag_shader(createFlagShader(renderer)) {
  compileAhead(views);
  compiled_at_start = get<MyrRendererStats>(myrGetRendererStats, renderer).compiled_in_calls;
  for (Library* library : {&mechs, &forest, &props})
    library->id = get<MyrAssetId>(myrLoadAsset, renderer, library->file.get());

  const MyrSkeletonDesc rig{.struct_size = sizeof rig, .contents = mechs.contents()};
  skeleton.reset(get<MyrSkeleton*>(myrCreateSkeleton, &rig));
  const MyrArtSetDesc art_desc{.struct_size = sizeof art_desc, .renderer = renderer};
  art.reset(get<MyrArtSet*>(myrCreateArtSet, &art_desc));
}

void Content::compileAhead(std::span<const MyrViewDesc> views) const {
  const std::array<const MyrAsset*, 3> assets{mechs.file.get(), forest.file.get(), props.file.get()};
  const MyrCompileDesc desc{.struct_size = sizeof desc,
                            .features = MYR_FEATURE_PAINT | MYR_FEATURE_POSES | MYR_FEATURE_PIECES |
                                        MYR_FEATURE_PLANTS | MYR_FEATURE_RAYS | MYR_FEATURE_CLIP_PLANES,
                            .view_count = countOf(views),
                            .asset_count = countOf(assets),
                            .views = views.data(),
                            .assets = assets.data(),
                            .threads = std::thread::hardware_concurrency()};
  call(myrCompileAhead, renderer, &desc);
  while (get<MyrRendererStats>(myrGetRendererStats, renderer).compile_jobs > 0) idle();
}

MyrInstanceId Content::place(const Mesh& mesh, const glm::mat4& transform, MyrInstanceOptions options) const {
  options.struct_size = sizeof options;
  const MyrTransform placed = toTransform(transform);
  const MyrInstanceDesc desc{.struct_size = sizeof desc,
                             .mesh = mesh.index,
                             .asset = mesh.asset,
                             .world_from_mesh = &placed,
                             .options = &options};
  return get<MyrInstanceId>(myrAddInstance, renderer, &desc);
}

void Content::move(MyrInstanceId instance, const glm::mat4& transform) const {
  const MyrTransform placed = toTransform(transform);
  call(myrMoveInstances, renderer, 1U, &instance, &placed);
}

uint64_t Content::tagOfInstance(MyrInstanceId instance) const {
  return instance.value != 0 ? get<MyrInstanceOptions>(myrGetInstanceOptions, renderer, instance).user_data : 0;
}

}  // namespace game
