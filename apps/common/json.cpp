#include "common/json.h"

namespace app {

std::string compactJson(const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); }

std::string prettyJson(const Json& json) { return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n'; }

}  // namespace app
