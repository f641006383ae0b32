#include "common/json.h"

#include <cmath>

#include "common/formatted.h"
#include "common/terminal.h"

namespace app {

Json::Json(float value) : text_(std::isfinite(value) ? formatted("{}", value) : "null") {}

Json::Json(double value) : text_(std::isfinite(value) ? formatted("{}", value) : "null") {}

Json::Json(std::string_view text) {
  std::string escaped;
  for (const char byte : text) escaped.append(byte == '"' || byte == '\\' ? 1 : 0, '\\').push_back(byte);
  const auto escape = [](char32_t code) { return formatted("\\u{:04x}", static_cast<std::uint32_t>(code)); };
  text_ = formatted("\"{}\"", defused(escaped, escape));
}

Json& Json::set(std::string_view key, const Json& value) {
  items_.push_back(formatted("{}: {}", Json(key).compact(), value.compact()));
  return *this;
}

Json& Json::setInLines(std::string_view key, const Json& value) {
  items_.push_back(formatted("{}: {}", Json(key).compact(), value.join("\n    ", ",\n    ", "\n  ")));
  return *this;
}

Json& Json::push(const Json& value) {
  items_.push_back(value.compact());
  return *this;
}

std::string Json::compact() const { return join("", ", ", ""); }

std::string Json::pretty() const { return join("\n  ", ",\n  ", "\n") + '\n'; }

std::string Json::join(std::string_view first, std::string_view between, std::string_view last) const {
  if (items_.empty()) return text_;
  std::string result(1, text_.front());
  for (std::size_t i = 0; i < items_.size(); ++i) result.append(i == 0 ? first : between).append(items_[i]);
  return result.append(last) + text_.back();
}

}  // namespace app
