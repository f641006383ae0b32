#include "core/formatted.h"

namespace myr {

std::string formatErased(std::string_view format, std::format_args args) { return std::vformat(format, args); }

}  // namespace myr
