#include "common/picture.h"

#include "common/image_files.h"

namespace app {

std::string encodePng(const Picture& picture) {
  return encodePng(picture.size, channelsOf(std::vector<glm::u8vec3>(picture.color.begin(), picture.color.end())));
}

}  // namespace app
