#include "binding/variant.h"

#include <cstring>
#include <stdexcept>

namespace myr::godot {
namespace {

struct Transform3D {
  glm::mat3 rows;
  glm::vec3 origin;
};

void destroyString(std::uintptr_t string) {
  api().variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
}

void* packedBytesOf(const Variant& variant) {
  const auto find = api().variant_get_ptr_internal_getter(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  return find(const_cast<Variant*>(&variant));
}

}  // namespace

Variant::Variant(const char* text) {
  std::uintptr_t string = 0;
  api().string_new_with_utf8_chars(&string, text);
  *this = Variant(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  destroyString(string);
}

Variant::Variant(const glm::dmat4& transform) {
  Transform3D value{glm::transpose(glm::dmat3(transform)), transform[3]};
  *this = Variant(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &value);
}

Variant Variant::empty(GDExtensionVariantType type) {
  Variant made;
  GDExtensionCallError error{};
  api().variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : entries) made.set(key, value);
  return made;
}

Variant Variant::fromBytes(std::span<const std::byte> contents) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (contents.empty()) return made;
  if (made.call("resize", {contents.size()}).as<int>() != 0) throw std::bad_alloc();
  std::memcpy(api().packed_byte_array_operator_index(packedBytesOf(made), 0), contents.data(), contents.size());
  return made;
}

GDExtensionObjectPtr Variant::object() const {
  GDExtensionObjectPtr pointer = nullptr;
  copyTo(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&pointer));
  return pointer;
}

std::vector<Variant> Variant::elements() const {
  const StringName get("get");
  std::vector<Variant> all(call("size").as<std::size_t>());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = call(get, {i});
  return all;
}

Variant Variant::call(const StringName& method, std::initializer_list<Variant> arguments) const {
  std::vector<GDExtensionConstVariantPtr> pointers;
  for (const Variant& argument : arguments) pointers.push_back(&argument);
  Variant result;
  GDExtensionCallError error{};
  api().variant_call(const_cast<Variant*>(this), method.get(), pointers.data(), std::ssize(pointers), &result, &error);
  if (error.error != GDEXTENSION_CALL_OK) throw std::invalid_argument("an argument lacks a method that it should have");
  return result;
}

void Variant::expect(GDExtensionVariantType type) const {
  if (api().variant_get_type(this) != type) throw std::invalid_argument("an argument has the wrong type");
}

void Variant::copyTo(GDExtensionVariantType type, void* value) const {
  expect(type);
  api().get_variant_to_type_constructor(type)(value, const_cast<Variant*>(this));
}

std::string Variant::toString() const {
  std::uintptr_t string = 0;
  copyTo(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  const GDExtensionInt size = api().string_to_utf8_chars(&string, nullptr, 0);
  std::string text(static_cast<std::size_t>(size), '\0');
  api().string_to_utf8_chars(&string, text.data(), size);
  destroyString(string);
  return text;
}

glm::dmat4 Variant::toTransform() const {
  Transform3D value{};
  copyTo(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &value);
  glm::dmat4 transform(glm::transpose(value.rows));
  transform[3] = {value.origin, 1};
  return transform;
}

std::span<const std::byte> Variant::toBytes() const {
  expect(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  const auto size = call("size").as<std::size_t>();
  if (size == 0) return {};
  return std::as_bytes(std::span(api().packed_byte_array_operator_index_const(packedBytesOf(*this), 0), size));
}

}  // namespace myr::godot
