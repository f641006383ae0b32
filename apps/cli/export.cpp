#include <limits>

#include "cli/view_options.h"
#include "common/failure.h"
#include "common/json.h"
#include "common/output_files.h"
#include "export/mesh_files.h"
#include "export/scene_cut.h"

namespace app::cli {
namespace {

struct ExportOptions {
  std::string input;
  InputOptions building;
  AnimationOptions animation;
  std::string output;
  double error = 0.0;
  std::optional<std::uint64_t> triangles;
  bool flatten = false;
};

void exportCut(const ExportOptions& options) {
  const std::string kind = extensionOf(options.output);
  if (kind != ".ply" && kind != ".glb") throw UsageError("{}: the output must be a .ply or a .glb", options.output);
  InputOptions building = options.building;
  building.on_file = guardOutputs({options.output});

  const myriad::Asset asset = openAsset(options.input, building);
  Contents contents(myrGetAssetContents(asset.get()));
  const std::optional<Cast> cast =
      castFrom(options.input, myrGetAssetContents(asset.get()), options.animation, contents);
  // A demo's crowd is not among its nodes.
  const bool flatten = options.flatten || options.animation.clip || kind == ".ply" || (cast && cast->isDirected());
  SceneCuts cuts(asset.get(), contents, cast);
  if (!flatten) cuts.shareCuts();
  const double max_error = options.triangles ? cuts.errorWithin(*options.triangles) : options.error;
  const SceneCuts::Size size = cuts.measure(max_error);
  if (size.triangles == 0) throw Failure("{}: its scene shows no mesh", options.input);
  if (const std::uint64_t written = flatten ? size.triangles : size.unique_triangles;
      written > kMostExportedTriangles) {
    throw Failure("{}: that cut has {} triangles, and the limit is {}; give a coarser --error or --triangles",
                  options.input, written, kMostExportedTriangles);
  }
  OutputFile file{.path = options.output};
  if (flatten) {
    const WorldMesh mesh = cuts.extract(max_error);
    file.bytes = kind == ".ply" ? encodePly(mesh) : encodeGlb(mesh, asset.get());
  } else {
    file.bytes = encodeSceneGlb(asset.get(), cuts.cuts(max_error));
  }
  writeFiles({&file, 1});
  print(compactJson({{"triangles", size.triangles}, {"error", size.error}}) + '\n');
}

}  // namespace

void addExport(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("export", "Write the scene with one cut of each mesh, as a lighter model");
  ExportOptions& options = onRun(command, exportCut);
  command.add_option("-o,--output", options.output, "The file to write")->type_name("OUT.ply|OUT.glb")->required();
  CLI::Option* error =
      command.add_option("--error", options.error, "The coarsest cut within this of the source [default: full detail]")
          ->type_name("METRES")
          ->check(numberFrom(0, std::numeric_limits<double>::max()));
  command.add_option("--triangles", options.triangles, "The finest cut of at most this many, or else the roots")
      ->type_name("N")
      ->check(numberFrom(0, 1.0e18))
      ->excludes(error);
  command.add_flag("--flatten", options.flatten, "Write one still mesh in world space, as a .ply, --clip or --time do");
  addInput(command, options.input, options.building);
  addAnimationOptions(command, options.animation);
  command.get_option("--time")->each([&options](const std::string&) { options.flatten = true; });
}

}  // namespace app::cli
