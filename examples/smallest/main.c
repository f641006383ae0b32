// Draws a model to a file, with no window: smallest MODEL.myr OUT.ppm
#include <myriad/headless.h>
#include <stdio.h>
#include <stdlib.h>

enum { kWidth = 480, kHeight = 320 };
static uint8_t pixels[kHeight * kWidth][4];
static MyrError error;

static void require(bool holds, const char* message) {
  if (holds) return;
  (void)fprintf(stderr, "smallest: %s\n", message);
  _Exit(1);
}
static void check(MyrResult result) { require(result == MYR_SUCCESS, error.message); }

int main(int argc, char** argv) {
  require(argc == 3, "usage: smallest MODEL.myr OUT.ppm");
  MyrAsset* asset = NULL;
  MyrHeadless* headless = NULL;
  MyrModel* model = NULL;
  const MyrAssetDesc file = {.struct_size = sizeof file, .path = argv[1]};
  check(myrOpenAsset(&file, &asset, &error));
  check(myrCreateHeadless(NULL, &headless, &error));  // on the best device
  const MyrModelDesc whole = {.struct_size = sizeof whole, .asset = asset};
  check(myrAddModel(myrGetHeadlessRenderer(headless), &whole, &model, &error));

  MyrContentsInfo box = {.struct_size = sizeof box};
  check(myrGetContentsInfo(myrGetAssetContents(asset), &box, &error));
  MyrCamera camera = {.struct_size = sizeof camera};  // It looks down -Z, from in front of the box.
  for (int axis = 0; axis < 3; ++axis) camera.position[axis] = (box.bounds_min[axis] + box.bounds_max[axis]) / 2;
  for (int axis = 0; axis < 3; ++axis) camera.position[2] += (box.bounds_max[axis] - box.bounds_min[axis]) * 0.6;

  const MyrRenderDesc picture = {
      .struct_size = sizeof picture, .width = kWidth, .height = kHeight, .cameras = &camera, .color = pixels[0]};
  check(myrRender(headless, &picture, NULL, &error));
  myrRemoveModel(model);
  myrDestroyHeadless(headless);
  myrCloseAsset(asset);

  FILE* out = fopen(argv[2], "wb");
  require(out != NULL, "cannot create the picture");
  (void)fprintf(out, "P6\n%d %d\n255\n", kWidth, kHeight);
  for (int i = 0; i < kWidth * kHeight; ++i) (void)fwrite(pixels[i], 3, 1, out);
  require(ferror(out) == 0, "cannot write the picture");
  require(fclose(out) == 0, "cannot write the picture");
  printf("Drawn from %.9g,%.9g,%.9g\n", camera.position[0], camera.position[1], camera.position[2]);
  return 0;
}
