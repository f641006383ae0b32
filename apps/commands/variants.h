// A model's variants of its materials, by name. A model is null for a page source.
#pragma once

#include <myriad/contents.h>

#include <optional>
#include <string>
#include <vector>

namespace app {

/// For each variant: its name, or else its number.
std::vector<std::string> variantNames(const MyrContents* model);

/// By its name, or its number from 0. The result is as in MyrInstanceOptions, so it is 0 if there is none such.
std::uint32_t findVariant(const MyrContents* model, const std::string& name);

/// The same, but 0 only for no name. The error for an unknown one lists those that `input` has.
std::uint32_t needVariant(const std::string& input, const MyrContents* model, const std::optional<std::string>& name);

}  // namespace app
