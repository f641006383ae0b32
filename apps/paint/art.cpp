#include "paint/art.h"

#include <myriad/builder.h>
#include <myriad/livery_file.h>

#include <cstring>
#include <filesystem>

#include "common/failure.h"

namespace app {

SharedArt readArt(const std::string& path) {
  auto image = get<MyrImage>(myrImportImage, path.c_str());
  const std::unique_ptr<MyrImage, void (*)(MyrImage*)> owner(&image, myrFreeImage);
  // Only the folder's links are followed: a ".." after one does not lead where it seems to.
  const std::filesystem::path file = std::filesystem::absolute(path);
  Art art{.path = std::filesystem::weakly_canonical(file.parent_path()) / file.filename(),
          .size = {image.width, image.height}};
  art.texels.resize(std::size_t{image.width} * image.height);
  std::memcpy(art.texels.data(), image.texels, art.texels.size() * sizeof(glm::u8vec4));
  return std::make_shared<const Art>(std::move(art));
}

std::vector<std::string> shapeNames() {
  std::vector<std::string> names;
  while (const char* name = myrGetShapeName(static_cast<std::uint32_t>(names.size()))) names.emplace_back(name);
  return names;
}

SharedArt makeShape(const std::string& name) {
  auto image = get<MyrImage>(myrDrawShape, name.c_str(), nullptr);
  Art art{.shape = name, .size = {image.width, image.height}};
  art.texels.resize(std::size_t{image.width} * image.height);
  call(myrDrawShape, name.c_str(), &art.texels.front().r, &image);
  return std::make_shared<const Art>(std::move(art));
}

}  // namespace app
