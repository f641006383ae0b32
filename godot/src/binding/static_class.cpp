#include "binding/static_class.h"

#include <exception>

namespace myr::godot {

StaticClass::StaticClass(const char* name) : name_(name) {
  const GDExtensionClassCreationInfo5 info{.is_abstract = 1, .is_exposed = 1};
  api().classdb_register_extension_class5(api().library, name_.get(), StringName("Object").get(), &info);
}

StaticClass::~StaticClass() { api().classdb_unregister_extension_class(api().library, name_.get()); }

void StaticClass::add(const char* name, Method method) {
  constexpr std::uint32_t kNilIsVariant = 1U << 17U;  // Of Godot's PropertyUsageFlags.
  StringName method_name(name);
  StringName no_name("");
  std::uintptr_t empty_string = 0;
  GDExtensionPropertyInfo result{
      .name = no_name.get(), .class_name = no_name.get(), .hint_string = &empty_string, .usage = kNilIsVariant};
  // Godot passes only variants to a method that takes any number of arguments, so one way to call it is enough.
  const GDExtensionClassMethodInfo info{.name = method_name.get(),
                                        .method_userdata = &methods_.emplace_back(std::move(method)),
                                        .call_func = call,
                                        .method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG,
                                        .has_return_value = 1,
                                        .return_value_info = &result};
  api().classdb_register_extension_class_method(api().library, name_.get(), &info);
}

void StaticClass::call(void* user, GDExtensionClassInstancePtr /*instance*/, Arguments arguments, GDExtensionInt count,
                       GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(user);
  if (count != method.parameter_count) {
    *error = {.error = count < method.parameter_count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                      : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              .expected = static_cast<std::int32_t>(method.parameter_count)};
    return;
  }
  try {
    *static_cast<Variant*>(result) = method.body(arguments);
  } catch (const std::exception& failure) {
    *static_cast<Variant*>(result) = failure.what();
  }
}

}  // namespace myr::godot
