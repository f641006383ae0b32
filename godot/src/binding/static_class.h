#pragma once

#include <functional>
#include <list>

#include "binding/variant.h"

namespace myr::godot {

/// A class that scripts see for as long as this lives. It has static methods, and no instances.
class StaticClass {
 public:
  explicit StaticClass(const char* name);
  ~StaticClass();
  StaticClass(const StaticClass&) = delete;
  StaticClass& operator=(const StaticClass&) = delete;

  /// The script's arguments are converted to the function's parameters. If it throws, the script gets the message as a
  /// String.
  template <typename Result, typename... Parameters>
  void bind(const char* name, std::function<Result(Parameters...)> function) {
    const auto body = [function = std::move(function)](Arguments arguments) {
      return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> Variant {
        const auto invoke = [&] {
          return function(static_cast<const Variant*>(arguments[Index])->as<std::decay_t<Parameters>>()...);
        };
        if constexpr (std::is_void_v<Result>) {
          invoke();
          return {};
        } else {
          return invoke();
        }
      }(std::index_sequence_for<Parameters...>());
    };
    add(name, {sizeof...(Parameters), body});
  }

 private:
  using Arguments = const GDExtensionConstVariantPtr*;
  struct Method {
    GDExtensionInt parameter_count = 0;
    std::function<Variant(Arguments)> body;
  };

  void add(const char* name, Method method);
  static void call(void* user, GDExtensionClassInstancePtr instance, Arguments arguments, GDExtensionInt count,
                   GDExtensionVariantPtr result, GDExtensionCallError* error);

  StringName name_;
  std::list<Method> methods_;  ///< Godot keeps their addresses.
};

}  // namespace myr::godot
