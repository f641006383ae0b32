#include "commands/input.h"

#include <myriad/asset.h>

#include <filesystem>
#include <optional>

#include "common/build_cache.h"
#include "common/failure.h"
#include "common/interrupts.h"
#include "common/output_files.h"
#include "common/terminal.h"
#include "demos/demos.h"

namespace app {
namespace {

bool isAssetFile(const std::string& input) { return !demos::isDemo(input) && extensionOf(input) == ".myr"; }

/// The first option given that only a model file can take, or null.
const char* importOption(const InputOptions& options) {
  if (options.scale != 1.0) return "--scale";
  if (options.up != InputOptions{}.up) return "--up";
  return options.as_pieces ? "--pieces" : nullptr;
}

/// The first option given that changes what is built, or null.
const char* buildOption(const InputOptions& options) {
  if (options.precision > 0.0) return "--precision";
  if (options.foliage == MYR_FOLIAGE_DETECT) return importOption(options);
  return options.foliage == MYR_FOLIAGE_ALL ? "--foliage" : "--no-foliage";
}

/// Everything but a model's files that decides what it builds to.
std::string recipeOf(const std::string& input, const InputOptions& options) {
  std::string recipe = demos::isDemo(input) ? formatted("{} {} {}", input, demos::kRevision, options.demo_size)
                                            : std::filesystem::absolute(input).string();
  recipe += formatted("\n{} {} {} {} {} {} {} {} {} {}", myrGetVersion(), myrGetBuilderRevision(), options.precision,
                      options.allow_outside_files, options.scale, options.up[0], options.up[1], options.up[2],
                      options.as_pieces, static_cast<int>(options.foliage));
  return recipe;
}

std::vector<std::string> filesOf(const MyrSource* source) {
  std::vector<std::string> files;
  while (const char* file = myrGetSourceFile(source, static_cast<std::uint32_t>(files.size()))) {
    files.emplace_back(file);
  }
  return files;
}

void warn(const std::string& input, const InputOptions& options, const char* message) {
  const MyrLog& log = options.warnings;
  if (log.write != nullptr) log.write(log.user, formatted("{}: {}", input, message).c_str());
}

void repeatWarnings(const MyrAsset* asset, const std::string& input, const InputOptions& options) {
  std::uint32_t index = 0;
  while (const char* message = myrGetAssetWarning(asset, index++)) warn(input, options, message);
}

}  // namespace

void checkHasSource(const std::string& input) {
  if (isAssetFile(input)) {
    throw Failure("{}: a .myr does not hold its source; give the model that it was built from", input);
  }
}

myriad::Source openSource(const std::string& input, const InputOptions& options) {
  if (demos::isDemo(input)) {
    if (const char* option = importOption(options)) throw UsageError("{}: {} applies to a model file", input, option);
    return demos::generate(input, options.demo_size);
  }
  options.on_file(input);
  checkHasSource(input);
  const MyrImportDesc desc{.struct_size = sizeof desc,
                           .threads = options.threads,
                           .path = input.c_str(),
                           .warnings = options.warnings,
                           .scale = options.scale,
                           .up = {options.up[0], options.up[1], options.up[2]},
                           .allow_outside_files = options.allow_outside_files,
                           .as_pieces = options.as_pieces};
  myriad::Source source(get<MyrSource*>(myrImportSource, &desc));
  for (const std::string& file : filesOf(source.get())) options.on_file(file);
  return source;
}

void buildAsset(const MyrSource* source, const std::string& input, const std::string& path,
                const InputOptions& options) {
  const DeferredInterrupts interrupts;
  Progress progress("building " + std::filesystem::path(input).filename().string());
  auto carryOn = [&](float fraction) {
    if (!options.progress) progress.show(fraction);
    return (!options.progress || options.progress(fraction)) && !DeferredInterrupts::any();
  };
  const auto show = [](void* user, float fraction) { return (*static_cast<decltype(carryOn)*>(user))(fraction); };
  auto warnOfInput = [&](const char* message) { warn(input, options, message); };
  const auto write = [](void* user, const char* message) { (*static_cast<decltype(warnOfInput)*>(user))(message); };
  const std::vector<MyrFoliage> by_mesh = demos::foliageByMesh(input, source);
  const MyrBuildDesc desc{
      .struct_size = sizeof desc,
      .threads = options.threads,
      .path = path.c_str(),
      .precision = options.precision,
      .progress = show,
      .progress_user = &carryOn,
      .warnings = {.write = write, .user = &warnOfInput},
      .foliage = options.foliage,
      .foliage_by_mesh = by_mesh.empty() || options.foliage == MYR_FOLIAGE_NONE ? nullptr : by_mesh.data()};
  try {
    call(myrBuildAsset, source, &desc);
  } catch (const Failure& failure) {
    throw Failure("{}: {}", input, failure.what());
  }
}

myriad::Asset openAsset(const std::string& input, const InputOptions& options) {
  if (isAssetFile(input)) {
    if (const char* option = buildOption(options)) {
      throw UsageError("{}: {} applies to a build, and this is built already", input, option);
    }
    options.on_file(input);
    myriad::Asset asset = openAssetFile(input);
    repeatWarnings(asset.get(), input, options);
    return asset;
  }
  // Reading a model writes nothing, and cannot be cancelled, so an interrupt waits only from when that is done.
  std::optional<DeferredInterrupts> interrupts;
  BuildCache::Entry entry = BuildCache().open(recipeOf(input, options), [&](const std::string& path) {
    const myriad::Source source = openSource(input, options);
    interrupts.emplace();
    buildAsset(source.get(), input, path, options);
    return filesOf(source.get());
  });
  if (!entry.is_new) {
    for (const std::string& file : entry.files) options.on_file(file);
    repeatWarnings(entry.asset.get(), input, options);
  }
  return std::move(entry.asset);
}

}  // namespace app
