#include <myriad/headless.h>

#include <array>
#include <vector>

#include "cli/commands.h"
#include "common/failure.h"

namespace app::cli {
namespace {

void listDevices() {
  constexpr std::array kKinds{"discrete GPU", "integrated GPU", "virtual GPU", "other", "CPU"};
  // Starting Vulkan is slow, so it is not asked first for a count.
  constexpr std::uint32_t kMostDevices = 1024;
  std::vector devices(kMostDevices, MyrDeviceInfo{.struct_size = sizeof(MyrDeviceInfo)});
  devices.resize(std::min(get<std::uint32_t>(myrListDevices, nullptr, kMostDevices, devices.data()), kMostDevices));
  if (devices.empty()) throw Failure("no Vulkan device was found");
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const MyrDeviceInfo& device = devices[i];
    std::string note = i == 0 ? ", the default" : "";
    if (const std::string lacks = device.lacks; !lacks.empty()) note = ", unusable: " + lacks;
    print(formatted("{}  {}: {}{}\n", i, static_cast<const char*>(device.name), kKinds.at(device.kind), note));
  }
}

}  // namespace

void addDevices(CLI::App& parser) {
  parser.add_subcommand("devices", "List the Vulkan devices, for --device")->callback(listDevices);
}

}  // namespace app::cli
