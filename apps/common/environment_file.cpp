#include "common/environment_file.h"

#include <myriad/environment_file.h>

#include <memory>

#include "common/failure.h"

namespace app {

EnvironmentMap readEnvironment(const std::string& path) {
  auto desc = get<MyrEnvironmentDesc>(myrImportEnvironment, path.c_str());
  const std::unique_ptr<MyrEnvironmentDesc, decltype(&myrFreeEnvironment)> owner(&desc, myrFreeEnvironment);
  const auto* texels = reinterpret_cast<const glm::vec3*>(desc.texels);
  return {{desc.width, desc.height}, {texels, texels + (std::size_t{desc.width} * desc.height)}};
}

}  // namespace app
