#pragma once

#include "common/contents.h"
#include "export/glb_file.h"
#include "export/glb_materials.h"

namespace app {

/// Stores a mesh, and returns its primitives: one for each material, with vertices of its own. `shift` is added to the
/// positions, in place of the mesh's origin.
Json addPrimitives(const MeshView& mesh, const glm::dvec3& shift, GlbFile& file, GlbMaterials& materials);

}  // namespace app
