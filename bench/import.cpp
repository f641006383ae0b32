// myriad_bench_import MODEL [THREADS]
//
// Prints the time and the memory that reading a model takes, without building it.
#include <myriad/builder.h>
#include <sys/resource.h>

#include <myriad/handles.hpp>

#include <chrono>
#include <ctime>
#include <iostream>

#include "common/failure.h"

namespace {

void measure(const char* path, std::uint32_t threads) {
  const MyrImportDesc desc{.struct_size = sizeof desc, .threads = threads, .path = path};
  const auto start = std::chrono::steady_clock::now();
  const myriad::Source source(app::get<MyrSource*>(myrImportSource, &desc));
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  double triangles = 0.0;
  const auto info = app::get<MyrContentsInfo>(myrGetContentsInfo, myrGetSourceContents(source.get()));
  for (std::uint32_t mesh = 0; mesh < info.mesh_count; ++mesh) {
    triangles += app::get<MyrTriangleMesh>(myrGetSourceMesh, source.get(), mesh).triangle_count;
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double peak_bytes = 1024.0 * static_cast<double>(usage.ru_maxrss);
  std::cout << app::formatted(
      "{:.0f} triangles: {:.2f} s, {:.2f} s of CPU, {:.0f} MB at most, {:.0f} bytes a triangle\n", triangles,
      time.count(), static_cast<double>(std::clock()) / CLOCKS_PER_SEC, peak_bytes / 1.0e6, peak_bytes / triangles);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw app::Failure("usage: myriad_bench_import MODEL [THREADS]");
  measure(argv[1], argc > 2 ? static_cast<std::uint32_t>(std::stoul(argv[2])) : 0);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
