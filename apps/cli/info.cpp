#include "cli/commands.h"
#include "commands/summary.h"
#include "common/cameras.h"
#include "common/formatted.h"
#include "common/json.h"
#include "common/terminal.h"

namespace app::cli {
namespace {

/// In text. JSON has them all.
constexpr std::size_t kMostListedLights = 16;

struct InfoOptions {
  std::string input;
  InputOptions building;
  bool json = false;
};

std::string toText(const Summary& summary, const Rigs& rigs) {
  std::string text;
  const auto line = [&](const char* label, const std::string& value) {
    text += formatted("{:<18}{}\n", label, printable(value));
  };
  const auto point = [](const glm::dvec3& p) { return formatted("({:.7g}, {:.7g}, {:.7g})", p.x, p.y, p.z); };
  const auto each = [](std::uint64_t total, std::uint64_t count) {
    return static_cast<double>(total) / static_cast<double>(count);
  };
  line("format version", std::to_string(summary.file.format_version));
  line("source triangles", withCommas(summary.source_triangles));
  line("scene triangles", withCommas(summary.scene_triangles));
  line("meshes", withCommas(summary.meshes.size()));
  line("instances", withCommas(summary.contents.instances.size()));
  line("materials", withCommas(summary.contents.materials.size()));
  if (summary.foliage_meshes > 0) {
    line("foliage meshes",
         formatted("{} ({} with an impostor)", withCommas(summary.foliage_meshes), withCommas(summary.impostors)));
  }
  if (summary.pieces > 0) line("pieces", withCommas(summary.pieces));
  line("levels", std::to_string(summary.levels));
  line("pages", withCommas(summary.pages));
  line("clusters", formatted("{} ({:.0f} triangles each)", withCommas(summary.clusters),
                             each(summary.stored_triangles, summary.clusters)));
  line("root clusters", withCommas(summary.root_clusters));
  line("geometry", formatted("{} ({:.1f} bytes a source triangle)", withUnit(summary.file.geometry_bytes),
                             each(summary.file.geometry_bytes, summary.source_triangles)));
  line("images", formatted("{} ({})", withCommas(summary.image_count), withUnit(summary.file.image_bytes)));
  line("bounds", formatted("{} to {}", point(summary.contents.bounds_min), point(summary.contents.bounds_max)));
  for (const std::string& name : cameraNames(summary.contents)) line("camera", name);
  if (rigs.skins > 0)
    line("skins", formatted("{} ({} joints)", withCommas(rigs.skins), withCommas(rigs.joints.size())));
  for (const MyrClip& clip : rigs.clips) line("clip", formatted("{} ({:.3g} s)", clip.name, clip.duration));
  for (const std::string& name : summary.variants) line("variant", name);
  for (std::size_t i = 0; i < std::min(summary.lights.size(), kMostListedLights); ++i) {
    const MyrLight& light = summary.lights[i].light;
    line("light", formatted("{} ({}, {:.4g} {})", *light.name != '\0' ? light.name : std::to_string(i),
                            kLightKindNames.at(light.kind), light.intensity,
                            light.kind == MYR_LIGHT_DIRECTIONAL ? "lux" : "candela"));
  }
  if (summary.lights.size() > kMostListedLights)
    line("more lights", withCommas(summary.lights.size() - kMostListedLights));
  return text;
}

void info(const InfoOptions& options) {
  const myriad::Asset asset = openAsset(options.input, options.building);
  const Summary summary(asset.get());
  const Rigs rigs(myrGetAssetContents(asset.get()));
  print(options.json ? prettyJson(toJson(summary, rigs)) : toText(summary, rigs));
}

}  // namespace

void addInfo(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("info", "Print what an asset holds");
  InfoOptions& options = onRun(command, info);
  command.add_flag("--json", options.json, "Print JSON");
  addInput(command, options.input, options.building);
}

}  // namespace app::cli
