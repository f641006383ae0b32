#include "commands/variants.h"

#include "commands/names.h"
#include "common/failure.h"
#include "common/terminal.h"

namespace app {

std::vector<std::string> variantNames(const MyrContents* model) {
  std::vector<std::string> names(model != nullptr ? get<MyrContentsInfo>(myrGetContentsInfo, model).variant_count : 0);
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    const char* name = get<MyrVariant>(myrGetVariant, model, i).name;
    names[i] = *name != '\0' ? name : std::to_string(i);
  }
  return names;
}

std::uint32_t findVariant(const MyrContents* model, const std::string& name) {
  const std::optional<std::uint32_t> index = findNamed(variantNames(model), name);
  return index ? *index + 1 : 0;
}

std::uint32_t needVariant(const std::string& input, const MyrContents* model, const std::optional<std::string>& name) {
  const std::uint32_t variant = name ? findVariant(model, *name) : 0;
  if (name && variant == 0)
    throw Failure("{}: it has no variant \"{}\"; it has {}", input, *name, listed(variantNames(model)));
  return variant;
}

}  // namespace app
