// Every public header compiles as C, and the library links from it.
#include <myriad/asset.h>
#include <myriad/builder.h>
#include <myriad/character.h>
#include <myriad/compile_ahead.h>
#include <myriad/headless.h>
#include <myriad/livery_file.h>
#include <myriad/material_shader.h>
#include <myriad/model.h>
#include <myriad/page_source.h>
#include <myriad/paint.h>
#include <myriad/pieces.h>
#include <myriad/plants.h>
#include <myriad/pose.h>
#include <myriad/rays.h>
#include <myriad/renderer.h>

MyrResult buildTriangleFromC(const char* path, MyrError* error) {
  const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  const uint32_t indices[] = {0, 1, 2};
  const MyrTriangleMesh mesh = {
      .struct_size = sizeof mesh, .vertex_count = 3, .triangle_count = 1, .positions = positions, .indices = indices};
  const MyrSourceDesc desc = {.struct_size = sizeof desc, .mesh_count = 1, .meshes = &mesh};
  const MyrBuildDesc build = {.struct_size = sizeof build, .path = path};
  MyrSource* source = NULL;
  MyrResult result = myrCreateSource(&desc, &source, error);
  if (result == MYR_SUCCESS) result = myrBuildAsset(source, &build, error);
  myrDestroySource(source);
  return result;
}
