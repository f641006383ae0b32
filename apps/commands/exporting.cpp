#include "commands/exporting.h"

#include "common/failure.h"
#include "common/output_files.h"
#include "export/mesh_files.h"
#include "export/scene_cut.h"

namespace app {

Json exportCut(const ExportOptions& options) {
  const std::string kind = extensionOf(options.output);
  if (kind != ".ply" && kind != ".glb") throw UsageError("{}: the output must be a .ply or a .glb", options.output);
  InputOptions building = options.building;
  building.on_file = [spare = guardOutputs({options.output}), &options](const std::string& file) {
    spare(file);
    options.building.on_file(file);
  };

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
  return {{"triangles", size.triangles}, {"error", size.error}};
}

}  // namespace app
