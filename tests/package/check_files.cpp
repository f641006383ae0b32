// Tests src/core/file in the current folder. It needs no test library, so it runs wherever the runtime compiles.
#include <algorithm>
#include <filesystem>
#include <iostream>

#include "core/error.h"
#include "core/file.h"

namespace {

namespace fs = std::filesystem;

void expect(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

template <typename Work>
void expectFailure(const char* message, const Work& work) {
  try {
    work();
  } catch (const myr::Error& error) {
    expect(std::string_view(error.what()).starts_with(message), error.what());
    return;
  }
  expect(false, message);
}

void store(const std::string& path, std::string_view first, std::string_view second) {
  const std::array pieces{std::as_bytes(std::span(first)), std::as_bytes(std::span(second))};
  myr::writeFileAtomically(path, pieces);
}

bool spells(const myr::Bytes& bytes, std::string_view text) {
  return std::ranges::equal(bytes, std::as_bytes(std::span(text)));
}

// The standard library is the judge of what the names mean.
void checkFiles() {
  const fs::path folder(u8"dossier é");
  fs::remove_all(folder);
  fs::create_directory(folder);
  const std::string path = "dossier é/模型 🌲.bin";

  store(path, "old", "");
  store(path, "one\r\n\x1a", "two\n");
  expect(fs::file_size(folder / u8"模型 🌲.bin") == 10, "the file is replaced, under its name, and is not text");
  expect(spells(myr::readFile(path), "one\r\n\x1atwo\n"), "it reads back");
  expect(spells(myr::InputFile(path).read(6, 3), "two"), "a range reads back");

  expectFailure("the file is truncated", [&] { return myr::InputFile(path).read(6, 5); });
  expectFailure("cannot open: it is a directory", [] { myr::readFile("dossier é"); });
  expectFailure("cannot open: ", [] { myr::readFile("dossier é/missing"); });
  expectFailure("cannot write: it exists", [] { store("dossier é", "", ""); });
  expectFailure("cannot write: ", [] { store("dossier é/missing/file", "", ""); });
  expect(fs::remove_all(folder) == 2, "nothing else is left behind");
}

}  // namespace

int main() try {
  checkFiles();
  std::cout << "files: as expected\n";
} catch (const std::exception& error) {
  std::cerr << "FAILED: " << error.what() << '\n';
  return 1;
}
