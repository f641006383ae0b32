// The objects of an FBX file: its models, geometries, materials and curves, with their properties and connections.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/math.h"
#include "import/fbx/records.h"

namespace myr::import::fbx {

class Properties {
 public:
  Properties() = default;
  /// Those of `owner`. What it lacks comes from `defaults`, which may be null. Both must outlive this.
  explicit Properties(const Record& owner, const Properties* defaults = nullptr);

  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  /// Components that the property lacks are those of `fallback`.
  [[nodiscard]] glm::dvec3 vector(std::string_view name, const glm::dvec3& fallback = glm::dvec3(0.0)) const;
  [[nodiscard]] double number(std::string_view name, double fallback = 0.0) const {
    return vector(name, glm::dvec3(fallback)).x;
  }
  [[nodiscard]] bool flag(std::string_view name, bool fallback) const { return number(name, fallback ? 1 : 0) != 0.0; }
  /// One of `count` choices. Fails if it is none of them.
  [[nodiscard]] std::size_t choice(std::string_view name, std::size_t count, std::size_t fallback = 0) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;

 private:
  using Entry = std::pair<std::string_view, const Record*>;

  [[nodiscard]] const Record* find(std::string_view name) const;

  std::vector<Entry> sorted_;
  const Properties* defaults_ = nullptr;
};

struct Object;

struct Link {
  const Object* object = nullptr;
  std::string_view property;  ///< Of the owner; empty if the object belongs to it as a whole.
};

struct Object {
  const Record* record = nullptr;
  std::string_view type;  ///< Such as "Model" or "Deformer".
  std::string_view kind;  ///< Within its type, such as "Mesh" or "Skin".
  std::string name;
  Properties properties;
  std::vector<Link> links;  ///< What is connected to it, in the file's order.

  [[nodiscard]] const Record& child(std::string_view child_name) const { return record->child(child_name); }
  /// The objects of a type that belong to it as a whole; of any kind, if `part_kind` is empty.
  [[nodiscard]] std::vector<const Object*> parts(std::string_view part_type, std::string_view part_kind = "") const;
  /// The first object that is connected to a property, or null.
  [[nodiscard]] const Object* linkedTo(std::string_view property) const;
};

/// An object's name without its class: text has "Class::Name", and binary the two the other way round.
std::string plainName(const Value& value);

}  // namespace myr::import::fbx
