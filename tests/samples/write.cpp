// Writes the sample files of today's version of the format: myriad_write_samples FOLDER
#include <filesystem>
#include <iostream>

#include "format/records.h"
#include "support/samples.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: myriad_write_samples FOLDER");
  std::filesystem::create_directories(argv[1]);
  for (const test::Sample& sample : test::samplesOf(myr::format::kVersion))
    test::buildSample(sample.name, std::string(argv[1]) + '/' + std::string(sample.name) + ".myr");
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
