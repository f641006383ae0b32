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

  /// Calls go to `object`, which must outlive this. If `method` throws, the script gets the message as a String.
  template <typename Object, typename Result, std::same_as<Variant>... Parameters>
  void bind(const char* name, Object& object, Result (Object::*method)(const Parameters&...)) {
    const auto body = [&object, method](Arguments arguments) {
      return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> Variant {
        if constexpr (std::is_void_v<Result>) {
          (object.*method)(*static_cast<const Variant*>(arguments[Index])...);
          return {};
        } else {
          return (object.*method)(*static_cast<const Variant*>(arguments[Index])...);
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
