# Writes a ball of radius 1, or one with lumps of a given height, as an OBJ with a rough red material.
# usage: awk -v lumps=HEIGHT -v name=NAME -f ball.awk
BEGIN {
  rings = 96; segments = 192; pi = atan2(0, -1); obj = name ".obj"
  print "newmtl red\nKd 0.7 0.1 0.08\nPr 1" >"ball.mtl"
  print "mtllib ball.mtl\nusemtl red" >obj
  for (ring = 0; ring <= rings; ++ring) {
    for (segment = 0; segment < segments; ++segment) {
      across = ring % rings ? sin(pi * ring / rings) : 0
      x = across * sin(2 * pi * segment / segments); y = cos(pi * ring / rings); z = across * cos(2 * pi * segment / segments)
      radius = 1 + lumps * sin(5 * x + 1) * sin(4 * y + 2) * sin(6 * z)
      print "v", radius * x, radius * y, radius * z >obj
    }
  }
  for (ring = 0; ring < rings; ++ring) {
    for (segment = 0; segment < segments; ++segment) {
      here = ring * segments + segment + 1; beside = ring * segments + (segment + 1) % segments + 1
      if (ring > 0) print "f", here, here + segments, beside >obj
      if (ring < rings - 1) print "f", beside, here + segments, beside + segments >obj
    }
  }
}
