#include "cli/commands.h"
#include "commands/summary.h"
#include "common/build_cache.h"
#include "common/formatted.h"
#include "common/terminal.h"

namespace app::cli {
namespace {

void verify(const std::string& path) {
  const myriad::Asset asset = openAssetFile(path);
  call(myrVerifyAsset, asset.get());
  print(formatted("{}: ok, {} pages\n", printable(path), withCommas(Summary(asset.get()).pages)));
}

}  // namespace

void addVerify(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("verify", "Read and check every page of a .myr");
  command.add_option("FILE", onRun(command, verify), "The .myr")->required()->type_name("");
}

}  // namespace app::cli
