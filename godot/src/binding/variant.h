// Godot's values, as C++ values. The layouts are those of its builds with single precision.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

#include "binding/interface.h"

namespace myr::godot {

class StringName {
 public:
  explicit StringName(const char* text) { api().string_name_new_with_utf8_chars(get(), text); }
  ~StringName() { api().variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(get()); }
  StringName(const StringName&) = delete;
  StringName& operator=(const StringName&) = delete;

  void* get() { return &opaque_; }

 private:
  std::uintptr_t opaque_ = 0;
};

/// Asking one for a type that it does not hold throws std::invalid_argument.
class Variant {
 public:
  Variant() = default;
  // NOLINTBEGIN(google-explicit-constructor): it stands for any value, as Godot's own does.
  Variant(bool value) : Variant(GDEXTENSION_VARIANT_TYPE_BOOL, static_cast<GDExtensionBool>(value)) {}
  Variant(std::integral auto value) : Variant(GDEXTENSION_VARIANT_TYPE_INT, static_cast<std::int64_t>(value)) {}
  Variant(double value) : Variant(GDEXTENSION_VARIANT_TYPE_FLOAT, value) {}
  Variant(const char* text);
  Variant(glm::vec3 vector) : Variant(GDEXTENSION_VARIANT_TYPE_VECTOR3, vector) {}
  Variant(const glm::mat4x3& transform);
  // NOLINTEND(google-explicit-constructor)
  Variant(const Variant& other) { api().variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : opaque_(std::exchange(other.opaque_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(opaque_, other.opaque_);
    return *this;
  }
  ~Variant() { api().variant_destroy(this); }

  static Variant color(glm::vec4 rgba) { return {GDEXTENSION_VARIANT_TYPE_COLOR, rgba}; }
  static Variant array() { return empty(GDEXTENSION_VARIANT_TYPE_ARRAY); }
  static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries = {});
  /// A PackedByteArray.
  static Variant bytes(std::span<const std::byte> contents);

  [[nodiscard]] bool toBool() const { return to<GDExtensionBool>(GDEXTENSION_VARIANT_TYPE_BOOL) != 0; }
  [[nodiscard]] std::uint64_t toInt() const { return to<std::uint64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
  [[nodiscard]] float toFloat() const { return static_cast<float>(to<double>(GDEXTENSION_VARIANT_TYPE_FLOAT)); }
  [[nodiscard]] std::string toString() const;
  [[nodiscard]] glm::ivec2 toVector2i() const { return to<glm::ivec2>(GDEXTENSION_VARIANT_TYPE_VECTOR2I); }
  [[nodiscard]] glm::mat4x3 toTransform() const;
  [[nodiscard]] glm::mat4 toProjection() const { return to<glm::mat4>(GDEXTENSION_VARIANT_TYPE_PROJECTION); }
  [[nodiscard]] GDExtensionObjectPtr toObject() const { return to<void*>(GDEXTENSION_VARIANT_TYPE_OBJECT); }

  /// Of a dictionary; nil if it has no such key.
  Variant operator[](const char* key) const { return Variant(*this).call("get", {key}); }
  /// Calls a method of the value, or of the object that it refers to.
  Variant call(const char* method, std::initializer_list<Variant> arguments = {});

 private:
  template <typename T>
  Variant(GDExtensionVariantType type, T value) {
    api().get_variant_from_type_constructor(type)(this, &value);
  }
  static Variant empty(GDExtensionVariantType type);

  template <typename T>
  [[nodiscard]] T to(GDExtensionVariantType type) const {
    T value{};
    copyTo(type, static_cast<void*>(&value));
    return value;
  }
  void copyTo(GDExtensionVariantType type, void* value) const;

  std::array<std::uint64_t, 3> opaque_{};  ///< All zero is nil.
};

}  // namespace myr::godot
