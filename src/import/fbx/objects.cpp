#include "import/fbx/objects.h"

#include <algorithm>

#include "core/error.h"

namespace myr::import::fbx {

Objects::Objects(const File& file) : file_(&file), top_{.strings = {file.is_old ? "Model::Scene" : "0"}} {
  std::map<std::string_view, const Record*> by_id;
  for (const Record& object : all()) by_id[object.text(0)] = &object;
  // These must be the links that Assimp follows, or screening would miss a cycle: all but those between properties.
  for (const Record& link : file.root.child("Connections").children) {
    const auto found = by_id.find(link.text(1));
    if (found == by_id.end() || link.text(0) == "PP") continue;
    links_[link.text(2)].push_back({.object = found->second, .property = link.text(0) == "OP" ? link.text(3) : ""});
  }
}

std::span<const Link> Objects::linksOf(const Record& owner) const {
  const auto found = links_.find(owner.text(0));
  return found == links_.end() ? std::span<const Link>() : found->second;
}

std::vector<const Record*> Objects::geometriesOf(const Record& model) const {
  std::vector<const Record*> geometries;
  if (file_->is_old) {
    const std::string_view kind = kindOf(model);
    if (kind == "Mesh" || kind == "Patch" || kind.find("Nurb") != std::string_view::npos) geometries.push_back(&model);
  }
  for (const Link& link : linksOf(model)) {
    if (link.isPart("Geometry") && !file_->is_old) geometries.push_back(link.object);
  }
  return geometries;
}

std::span<const Record> propertiesOf(const Record& object) {
  const std::vector<Record>& newer = object.child("Properties70").children;
  return newer.empty() ? object.child("Properties60").children : newer;
}

glm::dvec3 property(const Record& object, std::string_view name, const glm::dvec3& fallback) {
  glm::dvec3 value = fallback;
  for (const Record& each : propertiesOf(object)) {
    if (each.text(0) == name)
      std::copy_n(each.numbers.begin(), std::min<std::size_t>(each.numbers.size(), 3), &value.x);
  }
  return value;
}

std::size_t toIndex(double number, std::size_t count, std::string_view what) {
  checkData(number >= 0.0 && number < static_cast<double>(count), "index {} is outside its {}, of which there are {}",
            number, what, count);
  return static_cast<std::size_t>(number);
}

}  // namespace myr::import::fbx
