#include "import/gltf/json.h"

#include "core/error.h"
#include "import/limits.h"

namespace myr::import::gltf {

template <typename T>
T Json::as(const char* expected) const {
  if (!element_) fail(ErrorCode::kBadData, "\"{}\" is missing", key_);
  T value{};
  checkData(element_->get(value) == simdjson::SUCCESS, "\"{}\" must be {}", key_, expected);
  return value;
}

Json Json::operator[](std::string_view key) const {
  Json member;
  member.key_ = key;
  if (!element_) return member;
  const auto object = as<simdjson::dom::object>("an object");
  checkData(object.size() <= kMaxJsonMembers, "\"{}\" has more than {} members", key_, kMaxJsonMembers);
  simdjson::dom::element found;
  if (object.at_key(key).get(found) == simdjson::SUCCESS && !found.is_null()) member.element_ = found;
  return member;
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  if (!element_) return items;
  for (const simdjson::dom::element item : as<simdjson::dom::array>("an array")) items.emplace_back(item, key_);
  return items;
}

std::string_view Json::textView(std::string_view fallback) const {
  return element_ ? as<std::string_view>("a string") : fallback;
}

bool Json::flag() const { return element_ && as<bool>("true or false"); }

double Json::number(double fallback) const { return element_ ? as<double>("a number") : fallback; }

std::uint64_t Json::count() const {
  const auto value = as<double>("a number");
  checkData(value >= 0.0 && value < 0x1p48 && value == std::floor(value), "\"{}\" cannot be {}", key_, value);
  return static_cast<std::uint64_t>(value);
}

std::uint32_t Json::index(std::size_t size) const {
  const std::uint64_t value = count();
  checkData(value < size, "\"{}\" is {}, but there are {}", key_, value, size);
  return static_cast<std::uint32_t>(value);
}

std::vector<double> Json::numbers(std::size_t size) const {
  std::vector<double> values;
  for (const Json& item : items()) values.push_back(item.as<double>("numbers"));
  checkData(values.size() == size, "\"{}\" must have {} numbers", key_, size);
  return values;
}

}  // namespace myr::import::gltf
