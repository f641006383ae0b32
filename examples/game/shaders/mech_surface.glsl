// What a mech's values do to its surface. play/mech.cpp sets them:
//
//   values[0]   its side's colour, and the strength of the flash from a hit
//   values[1]   the share of it that is gone, and the time
void my_dress(MyrPoint point, inout MyrSurface surface) {
  const vec3 kFlash = vec3(0.9, 0.6, 0.3);
  // Only its visor and its lamps shine by themselves.
  if (surface.emissive != vec3(0.0)) surface.emissive = point.values[0].rgb;
  surface.emissive += kFlash * point.values[0].a;
}
