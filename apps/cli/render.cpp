#include "cli/stage.h"
#include "common/formatted.h"
#include "common/output_files.h"
#include "common/terminal.h"

namespace app::cli {
namespace {

struct RenderOptions {
  ViewOptions view;
  std::string output;
  std::string depth;
  std::string stats;
};

void render(const RenderOptions& options) {
  if (const std::string kind = extensionOf(options.output); !kind.empty() && kind != ".png") {
    throw UsageError("{}: the picture must be a .png", options.output);
  }
  std::vector<std::string> outputs{options.output};
  for (const std::string& path : {options.depth, options.stats}) {
    if (!path.empty()) outputs.push_back(path);
  }
  ViewOptions view = options.view;
  view.building.on_file = guardOutputs(std::move(outputs));
  for (const std::string& livery : view.liveries) view.building.on_file(livery);  // even if it will be ignored

  Stage stage(view, false);
  stage.renderer().settle(stage.camera());
  const FrameStats stats = stage.renderer().draw(stage.camera(), Outputs::kColorAndDepth);
  const Picture picture = stage.target().read();
  stage.checkHealth(stats);

  std::vector<OutputFile> files{{options.output, encodePng(picture)}};
  if (!options.depth.empty()) files.push_back({options.depth, encodePfm(picture)});
  if (!options.stats.empty()) files.push_back({options.stats, prettyJson(stage.describe(stats))});
  writeFiles(files);

  say(formatted("{}: drew {} triangles{}", options.output, withCommas(stats.view.drawn_triangles),
                stats.scene.scene_triangles == 0 ? "" : " for a scene of " + withCommas(stats.scene.scene_triangles)));
  if (isCoarser(stats, options.view.pixel_error)) {
    say(formatted("warning: the error rose to {:.3g} pixels to fit the budget or the limit on triangles",
                  stats.view.achieved_pixel_error));
  }
  if (stats.scene.texture_levels_short > 0) {
    say(formatted("warning: textures are up to {} times blurrier, to fit their budget",
                  1U << stats.scene.texture_levels_short));
  }
}

}  // namespace

void addRender(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("render", "Draw one picture, once streaming has settled");
  RenderOptions& options = onRun(command, render);
  command.add_option("-o,--output", options.output, "The picture")->type_name("OUT.png")->required();
  command.add_option("--depth", options.depth, "Also write view depth in metres, 0 where nothing is drawn")
      ->type_name("OUT.pfm");
  command.add_option("--stats", options.stats, "Also write statistics")->type_name("OUT.json");
  addViewOptions(command, options.view);
}

}  // namespace app::cli
