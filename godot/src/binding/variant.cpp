#include "binding/variant.h"

#include <cstring>
#include <stdexcept>
#include <vector>

namespace myr::godot {
namespace {

struct Transform3D {
  glm::mat3 rows;
  glm::vec3 origin;
};

void destroyString(std::uintptr_t string) {
  api().variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
}

}  // namespace

Variant::Variant(const char* text) {
  std::uintptr_t string = 0;
  api().string_new_with_utf8_chars(&string, text);
  *this = Variant(GDEXTENSION_VARIANT_TYPE_STRING, string);
  destroyString(string);
}

Variant::Variant(const glm::mat4x3& transform)
    : Variant(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, Transform3D{glm::transpose(glm::mat3(transform)), transform[3]}) {}

Variant Variant::empty(GDExtensionVariantType type) {
  Variant made;
  GDExtensionCallError error{};
  api().variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : entries) made.call("set", {key, value});
  return made;
}

Variant Variant::bytes(std::span<const std::byte> contents) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (contents.empty()) return made;
  if (made.call("resize", {contents.size()}).toInt() != 0) throw std::bad_alloc();
  void* array = api().variant_get_ptr_internal_getter(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)(&made);
  std::memcpy(api().packed_byte_array_operator_index(array, 0), contents.data(), contents.size());
  return made;
}

std::string Variant::toString() const {
  const auto string = to<std::uintptr_t>(GDEXTENSION_VARIANT_TYPE_STRING);
  const GDExtensionInt size = api().string_to_utf8_chars(&string, nullptr, 0);
  std::string text(static_cast<std::size_t>(size), '\0');
  api().string_to_utf8_chars(&string, text.data(), size);
  destroyString(string);
  return text;
}

glm::mat4x3 Variant::toTransform() const {
  const auto transform = to<Transform3D>(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D);
  const glm::mat3 basis = glm::transpose(transform.rows);
  return {basis[0], basis[1], basis[2], transform.origin};
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) {
  std::vector<GDExtensionConstVariantPtr> pointers;
  for (const Variant& argument : arguments) pointers.push_back(&argument);
  Variant result;
  GDExtensionCallError error{};
  api().variant_call(this, StringName(method).get(), pointers.data(), std::ssize(pointers), &result, &error);
  if (error.error != GDEXTENSION_CALL_OK) throw std::invalid_argument(std::string("cannot call ") + method);
  return result;
}

void Variant::copyTo(GDExtensionVariantType type, void* value) const {
  if (api().variant_get_type(this) != type) throw std::invalid_argument("an argument has the wrong type");
  api().get_variant_to_type_constructor(type)(value, const_cast<Variant*>(this));
}

}  // namespace myr::godot
