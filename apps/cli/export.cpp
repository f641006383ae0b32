#include <limits>

#include "cli/view_options.h"
#include "commands/exporting.h"

namespace app::cli {
namespace {

void exportAndReport(const ExportOptions& options) { print(compactJson(exportCut(options)) + '\n'); }

}  // namespace

void addExport(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("export", "Write the scene with one cut of each mesh, as a lighter model");
  ExportOptions& options = onRun(command, exportAndReport);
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
