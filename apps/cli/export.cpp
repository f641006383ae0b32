#include <limits>

#include "cli/view_options.h"
#include "common/failure.h"
#include "common/json.h"
#include "common/output_files.h"
#include "common/terminal.h"
#include "export/mesh_files.h"
#include "export/scene_cut.h"

namespace app::cli {
namespace {

struct Options {
  std::string input;
  InputOptions building;
  AnimationOptions animation;
  std::string output;
  double error = 0.0;
  std::optional<std::uint64_t> triangles;
};

void exportCut(const Options& options) {
  const std::string kind = extensionOf(options.output);
  if (kind != ".ply" && kind != ".glb") throw UsageError("{}: the output must be a .ply or a .glb", options.output);
  checkWritable(options.output, options.input);

  const myriad::Asset asset = openAsset(options.input, options.building);
  Contents contents(myrGetAssetContents(asset.get()));
  const std::optional<Cast> cast =
      castFrom(options.input, myrGetAssetContents(asset.get()), options.animation, contents);
  const SceneCuts cuts(asset.get(), contents, cast);
  const double max_error = options.triangles ? cuts.errorWithin(*options.triangles) : options.error;
  const SceneCuts::Size size = cuts.measure(max_error);
  if (size.triangles == 0) throw Failure("{}: its scene shows no mesh", options.input);
  if (size.triangles > kMostExportedTriangles) {
    throw Failure("{}: that cut has {} triangles, and the limit is {}; give a coarser --error or --triangles",
                  options.input, size.triangles, kMostExportedTriangles);
  }
  const WorldMesh mesh = cuts.extract(max_error);
  if (kind == ".ply" && mesh.origin != glm::dvec3(0.0)) {
    say(formatted("warning: {}: the scene is too far out for a PLY's floats, and loses detail; a .glb keeps it",
                  options.output));
  }
  const OutputFile file{.path = options.output,
                        .bytes = kind == ".ply" ? encodePly(mesh) : encodeGlb(mesh, asset.get())};
  writeFiles({&file, 1});
  print(Json::object().set("triangles", size.triangles).set("error", size.error).compact() + '\n');
}

}  // namespace

void addExport(CLI::App& parser) {
  CLI::App& command =
      *parser.add_subcommand("export", "Write one cut of the scene as an ordinary mesh, in world space");
  Options& options = onRun(command, exportCut);
  command.add_option("-o,--output", options.output, "The file to write")->type_name("OUT.ply|OUT.glb")->required();
  CLI::Option* error =
      command.add_option("--error", options.error, "The coarsest cut within this of the source [default: full detail]")
          ->type_name("METRES")
          ->check(numberFrom(0, std::numeric_limits<double>::max()));
  command.add_option("--triangles", options.triangles, "The finest cut of at most this many, or else the roots")
      ->type_name("N")
      ->check(numberFrom(0, 1.0e18))
      ->excludes(error);
  addInput(command, options.input, options.building);
  addAnimationOptions(command, options.animation);
}

}  // namespace app::cli
