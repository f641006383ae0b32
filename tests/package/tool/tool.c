// usage: tool MODEL OUT.myr
#include <myriad/builder.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const MyrImportDesc import = {.struct_size = sizeof import, .path = argv[1]};
  const MyrBuildDesc build = {.struct_size = sizeof build, .path = argv[2]};
  MyrSource* source = NULL;
  MyrError error;
  MyrResult result = myrImportSource(&import, &source, &error);
  if (result == MYR_SUCCESS) result = myrBuildAsset(source, &build, &error);
  if (result != MYR_SUCCESS) puts(error.message);
  myrDestroySource(source);
  return (int)result;
}
