// The functions that Godot gives an extension. Godot writes their header itself, when the add-on is built.
#pragma once

#include <gdextension_interface.h>

#include <string>

namespace myr::godot {

#define MYR_GODOT_FUNCTIONS(X)                                                    \
  X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)            \
  X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod) \
  X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)          \
  X(file_access_get_buffer, FileAccessGetBuffer)                                  \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)             \
  X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                 \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)               \
  X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)    \
  X(print_error, PrintError)                                                      \
  X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                  \
  X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                           \
  X(string_to_utf8_chars, StringToUtf8Chars)                                      \
  X(variant_call, VariantCall)                                                    \
  X(variant_construct, VariantConstruct)                                          \
  X(variant_destroy, VariantDestroy)                                              \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor)                          \
  X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                \
  X(variant_get_type, VariantGetType)                                             \
  X(variant_new_copy, VariantNewCopy)

struct Interface {
  GDExtensionClassLibraryPtr library = nullptr;
#define MYR_DECLARE(name, Type) GDExtensionInterface##Type name = nullptr;
  MYR_GODOT_FUNCTIONS(MYR_DECLARE)
#undef MYR_DECLARE
};

/// False if this Godot lacks one of the functions.
bool loadInterface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
const Interface& api();

/// To the terminal and the editor's output. Any thread.
void printError(const std::string& message);

}  // namespace myr::godot
