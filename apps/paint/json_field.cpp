#include "paint/json_field.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "common/failure.h"
#include "common/terminal.h"

namespace app {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::uintmax_t kLargestFile = std::uintmax_t{16} << 20U;
constexpr int kDeepest = 32;

struct Document {
  std::string path;
  simdjson::dom::parser parser;
};

simdjson::padded_string readText(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw Failure("{}: cannot read: {}", path, error.message());
  if (size > kLargestFile) throw Failure("{}: it is larger than {}", path, withUnit(kLargestFile));
  simdjson::padded_string text;
  if (simdjson::padded_string::load(path).get(text) != simdjson::SUCCESS) throw Failure("{}: cannot read it", path);
  return text;
}

/// Reads all of a value, and so throws at its first mistake. `place` is left at the value that has it.
void walk(ondemand::value value, std::string& place, int depth) {  // NOLINT(misc-no-recursion): to kDeepest
  if (depth > kDeepest) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
  const std::string own = place;
  const ondemand::json_type type = value.type();
  if (type == ondemand::json_type::object) {
    for (auto field : value.get_object()) {
      place += formatted("{}{}", own.empty() ? "" : ".", field.unescaped_key().value());
      walk(field.value(), place, depth + 1);
      place = own;
    }
  } else if (type == ondemand::json_type::array) {
    std::size_t index = 0;
    for (auto item : value.get_array()) {
      const ondemand::value inner = item.value();
      place += formatted("[{}]", index++);
      walk(inner, place, depth + 1);
      place = own;
    }
  } else if (type == ondemand::json_type::string) {
    static_cast<void>(value.get_string().value());
  } else if (type == ondemand::json_type::boolean) {
    static_cast<void>(value.get_bool().value());
  } else if (!value.is_null()) {
    static_cast<void>(value.get_double().value());
  }
}

/// As in "zones[2]: line 7: ". The parser that builds a tree cannot tell, so this reads the text again.
std::string locateMistake(const simdjson::padded_string& text) {
  ondemand::parser parser;
  ondemand::document document;
  if (parser.iterate(text).get(document) != simdjson::SUCCESS) return "";
  std::string place;
  try {
    walk(document.get_value(), place, 0);
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::INCOMPLETE_ARRAY_OR_OBJECT && place.empty()) return "at its end: ";
  }
  const char* at = nullptr;
  if (document.current_location().get(at) != simdjson::SUCCESS) return "";
  return formatted("{}line {}: ", place.empty() ? "" : place + ": ", std::count(text.data(), at, '\n') + 1);
}

const char* causeOf(simdjson::error_code error) {
  switch (error) {
    case simdjson::EMPTY:
      return "the file is empty";
    case simdjson::UTF8_ERROR:
      return "it is not UTF-8 text";
    case simdjson::UNCLOSED_STRING:
    case simdjson::UNESCAPED_CHARS:
    case simdjson::STRING_ERROR:
      return "a text lacks its closing quote, or has a bad escape";
    case simdjson::NUMBER_ERROR:
    case simdjson::BIGINT_ERROR:
      return "a number is malformed or too large";
    case simdjson::DEPTH_ERROR:
      return "it is nested too deeply";
    default:
      return "a comma, a quote or a bracket is missing or out of place";
  }
}

}  // namespace

struct JsonField::Value {
  std::shared_ptr<const Document> document;
  simdjson::dom::element element;
};

JsonField JsonField::read(const std::string& path) {
  const simdjson::padded_string text = readText(path);
  const auto document = std::make_shared<Document>();
  document->path = path;
  Value whole{.document = document};
  if (const auto error = document->parser.parse(text).get(whole.element); error != simdjson::SUCCESS) {
    throw Failure("{}: {}not valid JSON: {}", path, locateMistake(text), causeOf(error));
  }
  return {std::make_shared<const Value>(whole), ""};
}

JsonField JsonField::child(const Value& value, std::string_view step) const {
  const bool dot = !place_.empty() && !step.starts_with('[');
  return {std::make_shared<const Value>(value), formatted("{}{}{}", place_, dot ? "." : "", step)};
}

void JsonField::fail(std::string_view cause) const {
  throw Failure("{}: {}{}{}", value_->document->path, place_, place_.empty() ? "" : ": ", cause);
}

void JsonField::failToBe(std::string_view wanted) const {
  constexpr std::size_t kLongest = 40;
  std::string found = simdjson::minify(value_->element);
  if (found.size() > kLongest) found = found.substr(0, kLongest) + "...";
  fail(formatted("must be {}, not {}", wanted, found));
}

bool JsonField::isText() const { return value_->element.is_string(); }

bool JsonField::isList() const { return value_->element.is_array(); }

bool JsonField::flag() const {
  if (!value_->element.is_bool()) failToBe("true or false");
  return value_->element.get_bool();
}

float JsonField::number(double least, double most) const {
  double value = 0.0;
  if (value_->element.get(value) != simdjson::SUCCESS || value < least || value > most) {
    failToBe(formatted("a number from {:g} to {:g}", least, most));
  }
  return static_cast<float>(value);
}

std::uint32_t JsonField::wholeNumber(std::uint32_t most) const {
  std::uint64_t value = 0;
  if (value_->element.get(value) != simdjson::SUCCESS || value > most) {
    failToBe(formatted("a whole number from 0 to {}", most));
  }
  return static_cast<std::uint32_t>(value);
}

std::string JsonField::text() const {
  if (!isText()) failToBe("a text in quotes");
  return std::string(value_->element.get_string().value());
}

std::size_t JsonField::choice(std::span<const char* const> names) const {
  const auto found = isText() ? std::ranges::find(names, text()) : names.end();
  if (found == names.end()) failToBe("one of " + listed({names.begin(), names.end()}));
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<JsonField> JsonField::list(std::size_t least, std::size_t most) const {
  const std::string count = least == most ? std::to_string(most) : formatted("{} to {}", least, most);
  if (!isList()) failToBe(formatted("a list of {} in [brackets]", count));
  const simdjson::dom::array array = value_->element.get_array();
  if (array.size() < least || array.size() > most) fail(formatted("must list {}, not {}", count, array.size()));
  std::vector<JsonField> items;
  for (const simdjson::dom::element item : array) {
    items.push_back(child({value_->document, item}, formatted("[{}]", items.size())));
  }
  return items;
}

void JsonField::allowKeys(const std::vector<std::string>& keys) const {
  if (!value_->element.is_object()) failToBe("an object in {braces}");
  std::set<std::string_view> seen;
  for (const auto [key, element] : value_->element.get_object()) {
    const JsonField field = child({value_->document, element}, key);
    if (std::ranges::find(keys, key) == keys.end()) field.fail("unknown key; the keys here are " + listed(keys));
    if (!seen.insert(key).second) field.fail("it is given twice");
  }
}

std::optional<JsonField> JsonField::find(std::string_view key) const {
  Value found{.document = value_->document};
  if (value_->element.at_key(key).get(found.element) != simdjson::SUCCESS) return std::nullopt;
  return child(found, key);
}

JsonField JsonField::need(std::string_view key) const {
  const std::optional<JsonField> found = find(key);
  if (!found) child(*value_, key).fail("it is missing");
  return *found;
}

}  // namespace app
