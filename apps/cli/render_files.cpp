#include "cli/render_files.h"

#include <filesystem>
#include <regex>

#include "common/image_files.h"

namespace app::cli {
namespace {

constexpr std::size_t kLeastDigits = 4;

void checkKind(const std::string& path, const char* what, const std::vector<std::string>& kinds) {
  const std::string kind = extensionOf(path);
  if (kind.empty() || std::ranges::count(kinds, kind) > 0) return;
  throw UsageError("{}: {} must be a {}", path, what, CLI::detail::join(kinds, " or a "));
}

std::string withNumber(const std::string& path, std::size_t number, std::size_t count) {
  if (path.empty()) return path;
  static const std::regex place("#+|%(0[0-9])?d");
  std::filesystem::path file = path;
  const std::string name = file.filename();
  std::smatch found;
  for (std::sregex_iterator next(name.begin(), name.end(), place); next != std::sregex_iterator(); ++next)
    found = *next;
  if (!found.empty()) {
    const int digits = found.str().front() == '#' ? static_cast<int>(found.length()) : std::stoi('0' + found.str(1));
    return file.replace_filename(formatted("{}{:0{}}{}", std::string(name.begin(), found[0].first), number,
                                           std::max(digits, 1), found.suffix().str()));
  }
  const std::size_t digits = std::max(kLeastDigits, std::to_string(count - 1).size());
  return file.replace_filename(
      formatted("{}_{:0{}}{}", file.stem().string(), number, digits, file.extension().string()));
}

std::string encodeFloats(const std::string& path, glm::uvec2 size, std::span<const float> channels) {
  const std::string kind = extensionOf(path);
  if (kind == ".png") throw UsageError("{}: a PNG cannot hold floats; write a .pfm or an .exr", path);
  return kind == ".exr" ? encodeExr(size, channels) : encodePfm(size, channels);
}

std::string encodeNormals(const std::string& path, glm::uvec2 size, const std::vector<glm::vec3>& normals) {
  if (const std::string kind = extensionOf(path); kind == ".exr" || kind == ".pfm")
    return encodeFloats(path, size, channelsOf(normals));
  std::vector<glm::u8vec3> colors(normals.size());
  std::ranges::transform(normals, colors.begin(), [](const glm::vec3& normal) {
    return normal == glm::vec3(0.0F) ? normal : glm::round(127.5F * (glm::clamp(normal, -1.0F, 1.0F) + 1.0F));
  });
  return encodePng(size, channelsOf(colors));
}

std::string encodeIds(const std::string& path, glm::uvec2 size, const std::vector<std::uint32_t>& ids) {
  if (extensionOf(path) == ".exr") return encodeExr(size, ids);
  if (const std::uint32_t most = std::ranges::max(ids); most > std::numeric_limits<std::uint16_t>::max()) {
    throw Failure("{}: a PNG cannot hold the id {}; write an .exr", path, most);
  }
  return encodePng(size, std::vector<std::uint16_t>(ids.begin(), ids.end()));
}

}  // namespace

void RenderPaths::checkKinds() const {
  checkKind(color, "the picture", {".png", ".exr"});
  checkKind(normals, "normals", {".png", ".exr", ".pfm"});
  checkKind(ids, "ids", {".png", ".exr"});
}

std::vector<std::string> RenderPaths::all() const {
  std::vector<std::string> paths{color};
  for (const std::string& path : {depth, normals, ids, stats}) {
    if (!path.empty()) paths.push_back(path);
  }
  return paths;
}

RenderPaths RenderPaths::numbered(std::size_t number, std::size_t count) const {
  RenderPaths paths = *this;
  for (std::string* path : {&paths.color, &paths.depth, &paths.normals, &paths.ids, &paths.stats})
    *path = withNumber(*path, number, count);
  return paths;
}

std::vector<OutputFile> encodePictures(const RenderPaths& paths, const Target& target, const Picture& picture,
                                       const Surfaces& surfaces, bool has_alpha) {
  const glm::uvec2 size = picture.size;
  std::vector<OutputFile> files;
  if (paths.hasLinearColor()) {
    files.push_back({paths.color, encodeExr(size, channelsOf(target.readLinearColor()))});
  } else {
    files.push_back({paths.color, has_alpha ? encodePng(size, channelsOf(picture.color)) : encodePng(picture)});
  }
  if (!paths.depth.empty()) files.push_back({paths.depth, encodeFloats(paths.depth, size, surfaces.depth)});
  if (!paths.normals.empty()) files.push_back({paths.normals, encodeNormals(paths.normals, size, surfaces.normals)});
  if (!paths.ids.empty()) files.push_back({paths.ids, encodeIds(paths.ids, size, surfaces.user_data)});
  return files;
}

}  // namespace app::cli
