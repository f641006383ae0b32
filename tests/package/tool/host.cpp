// usage: host MODEL OUT.myr
// A C++ host on its own compiler's library, with an allocator of its own, as engines have. It needs no GPU.
#include <myriad/builder.h>
#include <myriad/livery_file.h>

#include <cstdlib>
#include <iostream>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

/// Its blocks are not malloc's, so one that another allocator frees is a crash.
constexpr std::size_t kHeader = 16;

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error(what);
}

void useTheBuilder(const char* model, const char* output) {
  MyrImportDesc import{};
  import.struct_size = sizeof import;
  import.path = "no such model.glb";
  MyrSource* source = nullptr;
  MyrError error{};
  require(myrImportSource(&import, &source, &error) == MYR_ERROR_IO, "a missing model must be refused");
  import.path = model;
  require(myrImportSource(&import, &source, &error) == MYR_SUCCESS, error.message);
  MyrImage image{};
  image.struct_size = sizeof image;
  require(myrGetImage(myrGetSourceContents(source), 0, &image, &error) == MYR_SUCCESS, error.message);
  MyrBuildDesc build{};
  build.struct_size = sizeof build;
  build.path = output;
  require(myrBuildAsset(source, &build, &error) == MYR_SUCCESS, error.message);
  myrDestroySource(source);
}

void useTheRuntime() {
  MyrError error{};
  MyrImage image{};
  image.struct_size = sizeof image;
  require(myrDrawShape("skull", nullptr, &image, &error) == MYR_ERROR_INVALID_ARGUMENT, "there is no such shape");
  require(myrDrawShape("stripe", nullptr, &image, &error) == MYR_SUCCESS, error.message);
  std::ostringstream size;
  size << image.width << " by " << image.height;
  require(size.str() == "1024 by 256", size.str());
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's names are reserved
void* operator new(std::size_t size) {
  void* block = std::malloc(size + kHeader);
  if (block == nullptr) throw std::bad_alloc();
  return static_cast<char*>(block) + kHeader;
}

void operator delete(void* block) noexcept {
  if (block != nullptr) std::free(static_cast<char*>(block) - kHeader);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int main(int argc, char** argv) try {
  require(argc == 3, "usage: host MODEL OUT.myr");
  useTheBuilder(argv[1], argv[2]);
  useTheRuntime();
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
