// Each function adds one command, with its options and what it does, to the parser.
#pragma once

#include <CLI/CLI.hpp>

#include <memory>

#include "commands/input.h"

namespace app::cli {

void addBuild(CLI::App& parser);
void addInfo(CLI::App& parser);
void addVerify(CLI::App& parser);
void addExport(CLI::App& parser);
void addRender(CLI::App& parser);
void addBench(CLI::App& parser);
void addView(CLI::App& parser);
void addDevices(CLI::App& parser);

/// Adds a command that calls `run` with the returned options, once they are parsed.
template <typename Options>
Options& onRun(CLI::App& command, void (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  command.callback([options, run] { run(*options); });
  return *options;
}

/// Accepts a finite number from `least` to `most`.
CLI::Validator numberFrom(double least, double most);

/// Options added to `command` from now on are listed under `title` in the help.
CLI::App& addGroup(CLI::App& command, const char* title);

/// The name of the inputs after the first, in a command that takes any.
constexpr const char* kMoreInputs = "MORE";

/// Adds the input, and the options for building it.
void addInput(CLI::App& command, std::string& input, InputOptions& options);

/// Writes to standard output, and fails if that cannot be done.
void print(const std::string& text);

}  // namespace app::cli
