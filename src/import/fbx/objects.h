#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.h"
#include "import/fbx/records.h"

namespace myr::import::fbx {

struct Link {
  const Record* object = nullptr;
  std::string_view property;  ///< Of the owner; empty if the object belongs to it as a whole.

  [[nodiscard]] bool isPart(std::string_view type) const { return property.empty() && object->name == type; }
};

/// The objects of a file, and how they are connected. Version 7 knows them by id, and version 6 by name.
class Objects {
 public:
  /// `file` must outlive this.
  explicit Objects(const File& file);

  [[nodiscard]] const File& file() const { return *file_; }
  [[nodiscard]] std::span<const Record> all() const { return file_->root.child("Objects").children; }
  /// The model that the whole scene hangs from.
  [[nodiscard]] const Record& top() const { return top_; }
  /// What is connected to `owner`, in the file's order.
  [[nodiscard]] std::span<const Link> linksOf(const Record& owner) const;

  [[nodiscard]] std::string nameOf(const Record& object) const { return plainName(object.text(file_->is_old ? 0 : 1)); }
  /// Such as "Mesh" or "NurbsSurface".
  [[nodiscard]] std::string_view kindOf(const Record& object) const { return object.text(file_->is_old ? 1 : 2); }
  /// The records that hold a model's shapes, of any kind. In version 6 that is the model itself.
  [[nodiscard]] std::vector<const Record*> geometriesOf(const Record& model) const;

 private:
  const File* file_;
  Record top_;
  std::map<std::string_view, std::vector<Link>> links_;
};

std::span<const Record> propertiesOf(const Record& object);
/// The first three numbers of one of them; those that it lacks are from `fallback`.
glm::dvec3 property(const Record& object, std::string_view name, const glm::dvec3& fallback = glm::dvec3(0.0));

/// Fails, naming the list `what`, unless `number` is an index into `count` things.
std::size_t toIndex(double number, std::size_t count, std::string_view what);

}  // namespace myr::import::fbx
