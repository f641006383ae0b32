// What the game loads before it starts: three assets, three material shaders, and the mechs' skeleton.
#pragma once

#include <myriad/livery_file.h>

#include <filesystem>
#include <myriad/handles.hpp>
#include <span>
#include <string_view>

#include "game/common/call.h"
#include "game/common/space.h"

namespace game {

struct Mesh {
  MyrAssetId asset;
  uint32_t index;
};

/// A .myr. The game asks for what it holds by name, and these throw if it has no such thing.
struct Library {
  explicit Library(const std::filesystem::path& path);

  /// Several may share a name; `skip` passes over that many.
  [[nodiscard]] Mesh mesh(std::string_view name, uint32_t skip = 0) const;
  [[nodiscard]] const MyrContents* contents() const { return myrGetAssetContents(file.get()); }

  myriad::Asset file;
  MyrAssetId id{};
};

struct Content {
  /// Returns once all is compiled that the game and such views will need. The assets then stream in.
  Content(MyrRenderer* owner, std::filesystem::path data_folder, std::span<const MyrViewDesc> views);

  /// Adds an instance. Its options need no `struct_size`.
  [[nodiscard]] MyrInstanceId place(const Mesh& mesh, const glm::mat4& transform, MyrInstanceOptions options) const;
  void move(MyrInstanceId instance, const glm::mat4& transform) const;
  /// That of an instance that a ray or an event named, or 0 if it is gone.
  [[nodiscard]] uint64_t tagOfInstance(MyrInstanceId instance) const;

  MyrRenderer* renderer;
  std::filesystem::path folder;
  Library mechs;
  Library forest;
  Library props;
  MyrShaderId mech_shader;
  MyrShaderId cloak_shader;
  MyrShaderId flag_shader;
  myriad::Skeleton skeleton;
  myriad::ArtSet art;
  /// MyrRendererStats.compiled_in_calls, when compiling ahead was done. It should never rise again.
  uint64_t compiled_at_start = 0;

 private:
  void compileAhead(std::span<const MyrViewDesc> views) const;
};

}  // namespace game
