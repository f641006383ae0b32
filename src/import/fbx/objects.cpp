#include "import/fbx/objects.h"

#include <algorithm>

namespace myr::import::fbx {

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
  const Record& newer = owner.child("Properties70");
  for (const Record& each : (newer ? newer : owner.child("Properties60")).children) {
    sorted_.emplace_back(each.text(), &each);
  }
  // Of two with one name, the later counts.
  std::ranges::reverse(sorted_);
  std::ranges::stable_sort(sorted_, {}, &Entry::first);
}

const Record* Properties::find(std::string_view name) const {
  for (const Properties* each = this; each != nullptr; each = each->defaults_) {
    const auto found = std::ranges::lower_bound(each->sorted_, name, {}, &Entry::first);
    if (found != each->sorted_.end() && found->first == name) return found->second;
  }
  return nullptr;
}

glm::dvec3 Properties::vector(std::string_view name, const glm::dvec3& fallback) const {
  glm::dvec3 result = fallback;
  const Record* record = find(name);
  if (record == nullptr) return result;
  // Its name, type, label and flags come first.
  Values values(*record);
  Value value = values.next();
  for (int i = 0; i < 4 && value.isText(); ++i) value = values.next();
  for (int i = 0; i < 3 && value && !value.isText(); ++i, value = values.next()) result[i] = value.number();
  return result;
}

std::size_t Properties::choice(std::string_view name, std::size_t count, std::size_t fallback) const {
  const double value = number(name, static_cast<double>(fallback));
  checkData(value >= 0.0 && value < static_cast<double>(count), "{} has the unknown value {}", name, value);
  return static_cast<std::size_t>(value);
}

std::string_view Properties::text(std::string_view name) const {
  const Record* record = find(name);
  // Version 6 has no label.
  return record == nullptr ? "" : record->value(record->name == "P" ? 4 : 3).text();
}

std::vector<const Object*> Object::parts(std::string_view part_type, std::string_view part_kind) const {
  std::vector<const Object*> found;
  for (const auto& [object, property] : links) {
    if (property.empty() && object->type == part_type && (part_kind.empty() || object->kind == part_kind)) {
      found.push_back(object);
    }
  }
  return found;
}

const Object* Object::linkedTo(std::string_view property) const {
  const auto found = std::ranges::find(links, property, &Link::property);
  return found == links.end() ? nullptr : found->object;
}

std::string plainName(const Value& value) {
  std::string_view text = value.text();
  if (value.form != Form::kText) return std::string(text.substr(0, text.find(std::string_view("\0\1", 2))));
  if (const std::size_t split = text.find("::"); split != std::string_view::npos) text.remove_prefix(split + 2);
  constexpr std::string_view kQuote = "&quot;";
  std::string name;
  while (!text.empty()) {
    const bool is_quote = text.starts_with(kQuote);
    name += is_quote ? '"' : text[0];
    text.remove_prefix(is_quote ? kQuote.size() : 1);
  }
  return name;
}

}  // namespace myr::import::fbx
