#include "cli/commands.h"
#include "commands/summary.h"
#include "common/build_cache.h"
#include "common/formatted.h"
#include "common/output_files.h"
#include "common/terminal.h"
#include "host/renderer.h"

namespace app::cli {
namespace {

struct BuildOptions {
  std::string input;
  InputOptions building;
  std::string output;
};

void build(const BuildOptions& options) {
  InputOptions building = options.building;
  building.on_file = guardOutputs({options.output});
  building.on_file(options.input);
  constexpr std::array kModels{".gltf", ".glb", ".ply", ".obj", ".stl", ".fbx"};
  if (std::ranges::count(kModels, extensionOf(options.output)) > 0) {
    throw UsageError("{}: `build` writes a .myr; `export` writes a model", options.output);
  }
  const double ms =
      timeMs([&] { buildAsset(openSource(options.input, building).get(), options.input, options.output, building); });
  const Summary summary(openAssetFile(options.output).get());
  say(formatted("{}: {} triangles in {} levels, {}, built in {:.1f} s", options.output,
                withCommas(summary.source_triangles), summary.levels, withUnit(summary.file.file_bytes), ms / 1000.0));
}

}  // namespace

void addBuild(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("build", "Build a model into a .myr");
  BuildOptions& options = onRun(command, build);
  command.add_option("-o,--output", options.output, "The file to write")->type_name("OUT.myr")->required();
  addInput(command, options.input, options.building);
  command.get_option("INPUT")->description("A .gltf, .glb, .ply, .obj, .stl or .fbx; or a built-in demo:NAME");
}

}  // namespace app::cli
