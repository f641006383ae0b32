#include "livery/json_field.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/error.h"

namespace myr::livery {
namespace {

[[noreturn]] void failAt(const std::string& place, std::string_view cause) {
  fail(ErrorCode::kBadData, "{}{}{}", place, place.empty() ? "" : ": ", cause);
}

std::string placeOfKey(const std::string& object, const std::string& key) {
  return formatted("{}{}{}", object, object.empty() ? "" : ".", escaped(key));
}

/// Follows the parser through a text, to find the place of a mistake, and those mistakes that JSON allows.
class SyntaxCheck final : public Json::json_sax_t {
 public:
  explicit SyntaxCheck(std::string_view text) : text_(text) {}

  bool null() override { return endValue(); }
  bool boolean(bool /*value*/) override { return endValue(); }
  bool number_integer(std::int64_t /*value*/) override { return endValue(); }
  bool number_unsigned(std::uint64_t /*value*/) override { return endValue(); }
  bool number_float(double /*value*/, const std::string& /*spelling*/) override { return endValue(); }
  bool string(std::string& /*value*/) override { return endValue(); }
  bool binary(Json::binary_t& /*value*/) override { return endValue(); }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    std::vector<std::string>& keys = open_.back().keys;
    if (keys.size() == kMostKeys) failAt(place(), formatted("it has more than {} keys", kMostKeys));
    keys.push_back(name);
    if (std::ranges::count(keys, name) > 1) failAt(place(), "it is given twice");
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    std::string_view said = error.what();
    said = said.substr(0, said.find("; last read"));
    const auto says = [&](std::string_view words) { return said.find(words) != std::string_view::npos; };
    if (says("unexpected end of input")) failAt("at its end", "not valid JSON: a closing bracket is missing");
    const char* cause = "a comma, a quote or a bracket is missing or out of place";
    if (says("invalid number") || says("overflow")) cause = "a number is malformed or too large";
    if (says("invalid string")) cause = "a text lacks its closing quote, or has a bad escape";
    if (says("UTF-8")) cause = "it is not UTF-8 text";
    const auto line = std::ranges::count(text_.substr(0, position - 1), '\n') + 1;
    failAt(place(), formatted("line {}: not valid JSON: {}", line, cause));
  }

 private:
  // Far more than a livery has. They bound the time to find a key, and the stack that it takes to print a value.
  static constexpr std::size_t kMostKeys = 64;
  static constexpr std::size_t kDeepest = 32;

  struct Container {
    bool is_list = false;
    std::size_t finished = 0;  ///< Of its values.
    std::vector<std::string> keys;
  };

  bool open(bool is_list) {
    if (open_.size() == kDeepest) failAt(place(), "it is nested too deeply");
    open_.push_back({.is_list = is_list});
    return true;
  }

  bool close() {
    open_.pop_back();
    return endValue();
  }

  bool endValue() {
    if (!open_.empty()) ++open_.back().finished;
    return true;
  }

  [[nodiscard]] std::string place() const {
    std::string place;
    for (const Container& container : open_) {
      if (container.is_list) place += formatted("[{}]", container.finished);
      if (container.keys.size() > container.finished) place = placeOfKey(place, container.keys.back());
    }
    return place;
  }

  std::string_view text_;
  std::vector<Container> open_;
};

}  // namespace

std::string listed(std::span<const char* const> names) {
  std::string list;
  for (const char* name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

std::string escaped(const std::string& text) {
  const std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  return quoted.substr(1, quoted.size() - 2);
}

JsonField JsonField::parse(std::string_view text) {
  checkData(text.find_first_not_of(" \t\r\n") != std::string_view::npos, "not valid JSON: it is empty");
  // The parser would take a zero byte for the end. UTF-16 is full of them.
  checkData(text.find('\0') == std::string_view::npos, "not valid JSON: it has a zero byte, so it is not UTF-8 text");
  SyntaxCheck check(text);
  Json::sax_parse(text, &check);
  return {std::make_shared<const Json>(Json::parse(text)), ""};
}

JsonField JsonField::child(const Json& value, std::string place) const { return {{value_, &value}, std::move(place)}; }

void JsonField::fail(std::string_view cause) const { failAt(place_, cause); }

void JsonField::failToBe(std::string_view wanted) const {
  constexpr std::size_t kLongest = 40;
  std::string found = value_->dump(-1, ' ', true);
  if (found.size() > kLongest) found = found.substr(0, kLongest) + "...";
  fail(formatted("must be {}, not {}", wanted, found));
}

bool JsonField::isText() const { return value_->is_string(); }

bool JsonField::isList() const { return value_->is_array(); }

bool JsonField::flag() const {
  if (!value_->is_boolean()) failToBe("true or false");
  return value_->get<bool>();
}

float JsonField::number(double least, double most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most) {
    failToBe(formatted("a number from {:g} to {:g}", least, most));
  }
  return static_cast<float>(value_->get<double>());
}

std::uint32_t JsonField::wholeNumber(std::uint32_t most) const {
  if (!value_->is_number_integer() || value_->get<double>() < 0.0 || value_->get<double>() > most) {
    failToBe(formatted("a whole number from 0 to {}", most));
  }
  return value_->get<std::uint32_t>();
}

std::string JsonField::text() const {
  if (!isText()) failToBe("a text in quotes");
  return value_->get<std::string>();
}

std::size_t JsonField::choice(std::span<const char* const> names) const {
  const auto found = isText() ? std::ranges::find(names, text()) : names.end();
  if (found == names.end()) failToBe("one of " + listed(names));
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<JsonField> JsonField::list(std::size_t least, std::size_t most) const {
  const std::string count = least == most ? std::to_string(most) : formatted("{} to {}", least, most);
  if (!isList()) failToBe(formatted("a list of {} in [brackets]", count));
  if (value_->size() < least || value_->size() > most) fail(formatted("must list {}, not {}", count, value_->size()));
  std::vector<JsonField> items;
  for (const Json& item : *value_) items.push_back(child(item, formatted("{}[{}]", place_, items.size())));
  return items;
}

void JsonField::allowKeys(std::initializer_list<const char*> keys) const {
  if (!value_->is_object()) failToBe("an object in {braces}");
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      failAt(placeOfKey(place_, key), "unknown key; the keys here are " + listed(keys));
    }
  }
}

std::optional<JsonField> JsonField::find(const std::string& key) const {
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return child(*found, placeOfKey(place_, key));
}

JsonField JsonField::need(const std::string& key) const {
  const std::optional<JsonField> found = find(key);
  if (!found) failAt(placeOfKey(place_, key), "it is missing");
  return *found;
}

}  // namespace myr::livery
