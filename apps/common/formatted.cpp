#include "common/formatted.h"

namespace app {

std::string formatErased(std::string_view format, std::format_args args) { return std::vformat(format, args); }

}  // namespace app
