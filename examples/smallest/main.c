// Draws a model to a file, with no window: smallest MODEL.myr OUT.ppm
#include <myriad/headless.h>
#include <stdio.h>
#include <stdlib.h>

enum { kWidth = 480, kHeight = 320 };
static uint8_t pixels[kHeight * kWidth][4];
static MyrError error;

static void check(int failure, const char* message) {
  if (failure == 0) return;
  (void)fprintf(stderr, "smallest: %s\n", message);
  _Exit(1);
}

int main(int argc, char** argv) {
  check(argc != 3, "usage: smallest MODEL.myr OUT.ppm");
  MyrAsset* asset = NULL;
  MyrHeadless* headless = NULL;
  MyrModel* model = NULL;
  const MyrAssetDesc file = {.struct_size = sizeof file, .path = argv[1]};
  check(myrOpenAsset(&file, &asset, &error), error.message);
  check(myrCreateHeadless(NULL, &headless, &error), error.message);  // on the best device
  const MyrModelDesc whole = {.struct_size = sizeof whole, .asset = asset};
  check(myrAddModel(myrGetHeadlessRenderer(headless), &whole, &model, &error), error.message);

  MyrContentsInfo box = {.struct_size = sizeof box};
  check(myrGetContentsInfo(myrGetAssetContents(asset), &box, &error), error.message);
  MyrCamera camera = {.struct_size = sizeof camera};  // It looks down -Z, from in front of the box.
  for (int axis = 0; axis < 3; ++axis) camera.position[axis] = (box.bounds_min[axis] + box.bounds_max[axis]) / 2;
  for (int axis = 0; axis < 3; ++axis) camera.position[2] += (box.bounds_max[axis] - box.bounds_min[axis]) * 0.6;

  const MyrRenderDesc picture = {
      .struct_size = sizeof picture, .width = kWidth, .height = kHeight, .cameras = &camera, .color = pixels[0]};
  check(myrRender(headless, &picture, NULL, &error), error.message);
  myrRemoveModel(model);
  myrDestroyHeadless(headless);
  myrCloseAsset(asset);

  FILE* out = fopen(argv[2], "wb");
  check(out == NULL, "cannot create the picture");
  (void)fprintf(out, "P6\n%d %d\n255\n", kWidth, kHeight);
  for (int i = 0; i < kWidth * kHeight; ++i) (void)fwrite(pixels[i], 3, 1, out);
  check(ferror(out) != 0 || fclose(out) != 0, "cannot write the picture");
  printf("Drawn from %.9g,%.9g,%.9g\n", camera.position[0], camera.position[1], camera.position[2]);
  return 0;
}
