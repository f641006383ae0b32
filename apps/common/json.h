#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace app {

/// Objects keep their keys in the order that they were set.
using Json = nlohmann::ordered_json;

/// On one line, in ASCII, so that no name from a file can steer a terminal. A byte that is not UTF-8 becomes U+FFFD,
/// and a number that is not finite, null.
std::string compactJson(const Json& json);
/// The same, indented, and with a newline at the end.
std::string prettyJson(const Json& json);

}  // namespace app
