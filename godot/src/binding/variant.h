// Godot's values, as C++ values. The layouts are those of its builds with single precision.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "binding/interface.h"

namespace myr::godot {

class StringName {
 public:
  explicit StringName(const char* text) { api().string_name_new_with_utf8_chars(&opaque_, text); }
  ~StringName() { api().variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(&opaque_); }
  StringName(const StringName&) = delete;
  StringName& operator=(const StringName&) = delete;

  void* get() { return &opaque_; }
  [[nodiscard]] const void* get() const { return &opaque_; }

 private:
  std::uintptr_t opaque_ = 0;
};

/// Godot's AABB.
struct Box {
  glm::vec3 position{0};
  glm::vec3 size{0};
};

/// A Color, as apart from any other four floats.
struct Color {
  glm::vec4 rgba{0};
};

/// The type of variant that holds a T byte for byte, or nil if none does.
template <typename T>
inline constexpr GDExtensionVariantType kPlainType = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr GDExtensionVariantType kPlainType<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr GDExtensionVariantType kPlainType<std::int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr GDExtensionVariantType kPlainType<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr GDExtensionVariantType kPlainType<glm::vec2> = GDEXTENSION_VARIANT_TYPE_VECTOR2;
template <>
inline constexpr GDExtensionVariantType kPlainType<glm::uvec2> = GDEXTENSION_VARIANT_TYPE_VECTOR2I;
template <>
inline constexpr GDExtensionVariantType kPlainType<glm::vec3> = GDEXTENSION_VARIANT_TYPE_VECTOR3;
template <>
inline constexpr GDExtensionVariantType kPlainType<glm::mat4> = GDEXTENSION_VARIANT_TYPE_PROJECTION;
template <>
inline constexpr GDExtensionVariantType kPlainType<Box> = GDEXTENSION_VARIANT_TYPE_AABB;
template <>
inline constexpr GDExtensionVariantType kPlainType<Color> = GDEXTENSION_VARIANT_TYPE_COLOR;

template <typename T>
concept Plain = kPlainType<T> != GDEXTENSION_VARIANT_TYPE_NIL;

/// A Transform3D is a glm::dmat4 here. Arrays of numbers and vectors cross as a PackedByteArray. Asking a variant for
/// a type that it does not hold throws std::invalid_argument.
class Variant {
 public:
  Variant() = default;
  // NOLINTBEGIN(google-explicit-constructor): it stands for any value, as Godot's own does.
  template <Plain T>
  Variant(T value) : Variant(kPlainType<T>, &value) {}
  template <std::integral T>
    requires(!Plain<T>)
  Variant(T value) : Variant(static_cast<std::int64_t>(value)) {}
  Variant(float value) : Variant(double{value}) {}
  Variant(const char* text);
  Variant(const std::string& text) : Variant(text.c_str()) {}
  Variant(const glm::dmat4& transform);
  // NOLINTEND(google-explicit-constructor)
  Variant(const Variant& other) { api().variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : opaque_(std::exchange(other.opaque_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(opaque_, other.opaque_);
    return *this;
  }
  ~Variant() { api().variant_destroy(this); }

  static Variant array() { return empty(GDEXTENSION_VARIANT_TYPE_ARRAY); }
  /// Of what `describe` makes of each item.
  static Variant array(auto&& items, const auto& describe) {
    Variant made = array();
    for (const auto& item : items) made.append(describe(item));
    return made;
  }
  static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries = {});
  static Variant bytes(const auto& items) { return fromBytes(std::as_bytes(std::span(items))); }

  [[nodiscard]] bool isNil() const { return api().variant_get_type(this) == GDEXTENSION_VARIANT_TYPE_NIL; }
  /// A null object is not.
  [[nodiscard]] bool isObject() const {
    return api().variant_get_type(this) == GDEXTENSION_VARIANT_TYPE_OBJECT && object() != nullptr;
  }
  template <typename T>
  [[nodiscard]] T as() const;
  [[nodiscard]] GDExtensionObjectPtr object() const;
  /// Of an array, packed or not.
  [[nodiscard]] std::vector<Variant> elements() const;
  /// Of a PackedByteArray. They last while this does, and no script changes it.
  template <typename T>
  [[nodiscard]] std::span<const T> items() const {
    const std::span<const std::byte> all = toBytes();
    return {reinterpret_cast<const T*>(all.data()), all.size() / sizeof(T)};
  }

  /// Of a dictionary, or a property of an object; nil if there is none.
  Variant operator[](const char* key) const { return call("get", {key}); }
  void set(const Variant& key, const Variant& value) const { call("set", {key, value}); }
  void append(const Variant& value) const { call("append", {value}); }
  /// Calls a method of the value, or of the object that it refers to. Arrays and dictionaries are references too.
  // NOLINTBEGIN(modernize-use-nodiscard): many methods give nothing.
  Variant call(const StringName& method, std::initializer_list<Variant> arguments = {}) const;
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const {
    return call(StringName(method), arguments);
  }
  // NOLINTEND(modernize-use-nodiscard)

 private:
  Variant(GDExtensionVariantType type, void* value) { api().get_variant_from_type_constructor(type)(this, value); }
  static Variant empty(GDExtensionVariantType type);
  static Variant fromBytes(std::span<const std::byte> contents);

  void expect(GDExtensionVariantType type) const;
  void copyTo(GDExtensionVariantType type, void* value) const;
  [[nodiscard]] std::string toString() const;
  [[nodiscard]] glm::dmat4 toTransform() const;
  [[nodiscard]] std::span<const std::byte> toBytes() const;

  std::array<std::uint64_t, 3> opaque_{};  ///< All zero is nil.
};

template <typename T>
T Variant::as() const {
  if constexpr (Plain<T>) {
    T value{};
    copyTo(kPlainType<T>, &value);
    return value;
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return static_cast<T>(as<std::int64_t>());
  } else if constexpr (std::is_pointer_v<T>) {  // A handle of Vulkan's.
    return std::bit_cast<T>(as<std::int64_t>());
  } else if constexpr (std::same_as<T, float>) {
    return static_cast<float>(as<double>());
  } else if constexpr (std::same_as<T, std::string>) {
    return toString();
  } else if constexpr (std::same_as<T, glm::dmat4>) {
    return toTransform();
  } else {
    return *this;
  }
}

}  // namespace myr::godot
