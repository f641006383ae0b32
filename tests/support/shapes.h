// Meshes whose shape and topology are known. Each uses material 0 unless it says otherwise.
#pragma once

#include <myriad/builder.h>

#include <cstdint>

#include "demos/model.h"
#include "demos/noise.h"
#include "format/asset.h"
#include "support/files.h"

namespace test {

using app::Random;
using app::demos::Mesh;
using app::demos::Model;

/// Closed, of radius 1 give or take `roughness`, with 12 times the square of `cells` triangles.
Mesh makeBall(std::uint32_t cells, float roughness = 0.15F);
/// A closed cube from -1 to 1, with creases.
Mesh makeCube(std::uint32_t cells);
/// Closed, around the Y axis, with its tube's centre at a radius of 1.
Mesh makeTorus(std::uint32_t cells);
/// An open square from -1 to 1 in x and z, facing up, with hills of up to `height`.
Mesh makeSheet(std::uint32_t cells, float height);
/// Loose triangles all through a cube, like leaves.
Mesh makeConfetti(std::uint32_t count);

/// Gives the triangles materials 0 to 2, in patches.
Mesh withMaterials(Mesh mesh);
/// Gives each triangle vertices and a colour of its own.
Mesh asSoup(const Mesh& mesh);

/// A model with materials 0 to 2, of which only the last is double-sided.
Model emptyModel();
/// That, with `mesh` at the origin.
Model modelOf(Mesh mesh);

/// A model, built to a temporary file.
struct Built {
  explicit Built(const Model& model, MyrBuildDesc desc = {});
  explicit Built(myriad::Source made, MyrBuildDesc desc = {});

  /// The same file, as the library sees it.
  [[nodiscard]] myr::format::Asset inside() const { return myr::format::Asset(path); }

  Folder folder;
  std::string path = folder / "built.myr";
  myriad::Source source;
  myriad::Asset asset;
};

/// In the cube from -1 to 1.
glm::dvec3 randomPoint(Random& random);

}  // namespace test
