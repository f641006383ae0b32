#include "cli/commands.h"
#include "common/formatted.h"
#include "host/instance.h"

namespace app::cli {
namespace {

const char* kindOf(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return "discrete GPU";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return "integrated GPU";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
      return "virtual GPU";
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return "CPU";
    default:
      return "other";
  }
}

void listDevices() {
  const Instance instance;
  if (instance.devices().empty()) throw Failure("no Vulkan device was found");
  for (std::size_t i = 0; i < instance.devices().size(); ++i) {
    const PhysicalDevice& device = instance.devices()[i];
    std::string note = i == 0 ? ", the default" : "";
    if (!device.lacks.empty()) note = ", unusable: " + device.lacks;
    print(formatted("{}  {}: {}{}\n", i, device.name, kindOf(device.type), note));
  }
}

}  // namespace

void addDevices(CLI::App& parser) {
  parser.add_subcommand("devices", "List the Vulkan devices, for --device")->callback(listDevices);
}

}  // namespace app::cli
