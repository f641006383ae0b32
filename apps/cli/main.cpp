#include <iostream>

#include "cli/commands.h"
#include "common/failure.h"
#include "common/terminal.h"
#include "demos/demos.h"

namespace app::cli {

CLI::Validator numberFrom(double least, double most) {
  const auto complain = [least, most](const std::string& text) {
    double value = 0.0;
    const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return fits ? "" : formatted("\"{}\" is not a number from {:g} to {:g}", text, least, most);
  };
  return {complain, ""};
}

CLI::App& addGroup(CLI::App& command, const char* title) {
  command.option_defaults()->group(title);
  return command;
}

void addInput(CLI::App& command, std::string& input, InputOptions& options) {
  command.add_option("INPUT", input, "A .myr; a .gltf, .glb, .ply, .obj, .stl or .fbx; or a built-in demo:NAME")
      ->required()
      ->type_name("");
  CLI::App& group = addGroup(command, "Building");
  group
      .add_option("--precision", options.precision,
                  "Largest step of the position grid [default: from each mesh's edges and size]")
      ->type_name("METRES")
      ->check(numberFrom(1.0e-30, 1.0e30));
  group.add_option("--scale", options.scale, "Metres in the model's unit: 0.001 for millimetres [default: 1]")
      ->type_name("X")
      ->check(numberFrom(1.0e-12, 1.0e12));
  const auto setUp = [&options](const std::string& axis) {
    options.up = {};
    options.up.at(static_cast<std::size_t>(axis.back() - 'x')) = axis.front() == '-' ? -1.0 : 1.0;
  };
  group.add_option_function<std::string>("--up", setUp, "The model's axis that points up [default: y]")
      ->type_name("AXIS")
      ->transform(CLI::IsMember({"x", "y", "z", "-x", "-y", "-z"}, CLI::ignore_case));
  CLI::Option* foliage = group.add_flag_callback(
      "--foliage", [&options] { options.foliage = MYR_FOLIAGE_ALL; },
      "Build every rigid mesh as a plant [default: those that look like one]");
  group
      .add_flag_callback(
          "--no-foliage", [&options] { options.foliage = MYR_FOLIAGE_NONE; }, "Build no mesh as a plant")
      ->excludes(foliage);
  group.add_flag("--pieces", options.as_pieces, "Join the scene into one mesh, whose pieces can be hidden or detached")
      ->excludes(foliage);
  group.add_option("--threads", options.threads, "Threads that build [default: one a core]")
      ->type_name("N")
      ->check(numberFrom(0, 65536));
  group.add_flag("--allow-outside-files", options.allow_outside_files, "Let a model name files outside its own folder");
  group.add_option("--demo-size", options.demo_size, "Scales a demo's unique triangles [default: 1]")
      ->type_name("X")
      ->check(numberFrom(0.01, 100));
  command.parse_complete_callback([&command, &input] {
    const auto has = [&](const char* name) {
      const CLI::Option* option = command.get_option_no_throw(name);
      return option != nullptr && option->count() > 0 && !input.empty();
    };
    std::vector<std::string> inputs{input};
    if (has(kMoreInputs)) std::ranges::copy(command.get_option(kMoreInputs)->results(), std::back_inserter(inputs));
    const auto isBuiltDemo = [](const std::string& one) { return demos::isDemo(one) && one != demos::kBoxName; };
    if (has("--demo-size") && std::ranges::none_of(inputs, isBuiltDemo)) {
      throw UsageError("{}: --demo-size applies to a demo that is built", input);
    }
    if (has("--demo-count") && std::ranges::none_of(inputs, demos::hasMechs)) {
      throw UsageError("{}: --demo-count applies to {}, {} and {}", input, demos::kMechsName, demos::kForestName,
                       demos::kHangarName);
    }
  });
}

void print(const std::string& text) {
  if (!(std::cout << text << std::flush)) throw Failure("cannot write to standard output");
}

namespace {

int run(int argc, char** argv) {
  CLI::App parser("Myriad: virtual geometry for any engine. Lengths are metres, and +Y is up.", "myriad");
  parser.set_version_flag("--version", myrGetVersion());
  parser.footer(
      "Try: myriad render demo:valley -o out.png\nExit status: 0 done, 1 bad input or a fault, 2 wrong usage.");
  parser.require_subcommand(0, 1);
  for (const auto add : {addBuild, addInfo, addVerify, addExport, addRender, addBench, addView, addDevices})
    add(parser);
  for (CLI::App* command : parser.get_subcommands({})) command->footer("");
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return parser.exit(error);
    const auto chosen = parser.get_subcommands();
    std::string_view message = error.what();
    if (message.starts_with("myriad: ")) message.remove_prefix(8);
    throw UsageError("{} (see myriad {}--help)", message, chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  if (!parser.get_subcommands().empty()) return 0;
  std::cerr << parser.help();
  return 2;
}

}  // namespace
}  // namespace app::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only if reporting a failure fails
  try {
    return app::cli::run(argc, argv);
  } catch (const app::UsageError& error) {
    app::say(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    app::say("out of system memory");
  } catch (const std::exception& error) {
    app::say(error.what());
  }
  return 1;
}
