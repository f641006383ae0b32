#include "import/fbx/cameras.h"

#include <numbers>

#include "import/fbx/aimer.h"

namespace myr::import::fbx {
namespace {

/// The picture's width over its height.
double aspectOf(const Properties& lens, const glm::dvec2& film) {
  const double width = lens.number("AspectWidth", lens.number("AspectW"));
  const double height = lens.number("AspectHeight", lens.number("AspectH"));
  if (width <= 0.0 || height <= 0.0) return film.x / film.y;
  // With a fixed width or height, the other number is a ratio.
  const double mode = lens.number("AspectRatioMode");
  if (mode == 3.0) return 1.0 / height;
  return mode == 4.0 ? width : width / height;
}

/// Whether the film's width, and not its height, spans the picture.
bool fitsWidth(const Properties& lens, double aspect, const glm::dvec2& film) {
  enum GateFit : std::uint8_t { kNoFit, kVertical, kHorizontal, kFill, kOverscan, kStretch, kGateFits };
  const std::size_t fit = lens.choice("GateFit", kGateFits);
  const bool is_wider = aspect > film.x / film.y;
  return fit == kHorizontal || (fit == kFill && is_wider) || (fit == kOverscan && !is_wider);
}

Camera readCamera(const Document& document, const Properties& lens) {
  Camera camera{.near_plane = static_cast<float>(lens.number("NearPlane", 10.0) * document.unit()),
                .far_plane = static_cast<float>(lens.number("FarPlane", 4000.0) * document.unit())};
  constexpr double kMillimetresAnInch = 25.4;
  const glm::dvec2 film =
      kMillimetresAnInch * glm::dvec2(lens.number("FilmWidth", 0.816), lens.number("FilmHeight", 0.612));
  const double aspect = aspectOf(lens, film);
  const bool fits_width = fitsWidth(lens, aspect, film);
  if (lens.flag("CameraProjectionType", false)) {
    // The SDK's zoom is in thirtieths of the view; Blender writes the view's longer side itself.
    const bool is_blender = document.tool() == Tool::kBlender;
    const double extent = lens.number("OrthoZoom", 1.0) * (is_blender ? 1.0 : 30.0 * document.unit());
    const bool is_width = is_blender ? aspect > 1.0 : fits_width;
    camera.orthographic_height = static_cast<float>(is_width ? extent / aspect : extent);
    return camera;
  }

  enum ApertureMode : std::uint8_t { kBothAngles, kWidthAngle, kHeightAngle, kFocalLength, kApertureModes };
  const std::size_t mode = lens.choice("ApertureMode", kApertureModes, kHeightAngle);
  const double degrees = lens.number(mode == kBothAngles ? "FieldOfViewY" : "FieldOfView", 25.115);
  double tangent = std::tan(glm::radians(degrees) / 2.0) / (mode == kWidthAngle ? aspect : 1.0);
  if (mode == kFocalLength)
    tangent = (fits_width ? film.x / aspect : film.y) / lens.number("FocalLength", 34.893) / 2.0;
  camera.vertical_fov = static_cast<float>(2.0 * std::atan(tangent));
  return camera;
}

bool isUsable(const Camera& camera) {
  return ((camera.vertical_fov > 0.0F && camera.vertical_fov < std::numbers::pi_v<float>) ||
          camera.orthographic_height > 0.0F) &&
         isFinite(glm::vec3(camera.orthographic_height, camera.near_plane, camera.far_plane));
}

}  // namespace

void addCameras(const Document& document, const Hierarchy& hierarchy) {
  SceneDescription& scene = document.job().source().scene;
  Aimer aimer(scene, hierarchy);
  for (std::size_t i = 0; i < hierarchy.models().size(); ++i) {
    const Object& model = *hierarchy.models()[i].object;
    const Object* lens = attributeOf(model, "Camera");
    if (lens == nullptr) continue;
    Camera camera = readCamera(document, lens->properties);
    if (!isUsable(camera)) {
      document.job().skip("cameras that have no field of view", 1);
      continue;
    }
    camera.name = model.name;
    aimer.addNode(i, {1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}).camera = static_cast<std::uint32_t>(scene.cameras.size());
    scene.cameras.push_back(std::move(camera));
  }
}

}  // namespace myr::import::fbx
