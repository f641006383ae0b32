#include "cli/view_options.h"

#include <glm/gtc/color_space.hpp>

#include <charconv>
#include <span>

#include "common/failure.h"
#include "demos/mechs/crowd.h"

namespace app::cli {
namespace {

constexpr std::uint32_t kLargestSide = 16384;

/// Reads numbers between separators, which must be all of `text`.
template <glm::length_t N, typename T>
std::optional<glm::vec<N, T>> parseVector(std::string_view text, char separator) {
  glm::vec<N, T> vector{};
  for (glm::length_t i = 0; i < N; ++i) {
    std::string_view part = text.substr(0, i + 1 < N ? text.find(separator) : text.size());
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    part.remove_prefix(std::min(part.find_first_not_of(" +"), part.size()));
    const auto [end, error] = std::from_chars(std::to_address(part.begin()), std::to_address(part.end()), vector[i]);
    if (error != std::errc{} || end != std::to_address(part.end()) ||
        !(std::abs(static_cast<double>(vector[i])) < 1.0e30)) {
      return std::nullopt;
    }
  }
  return vector;
}

CLI::Option* addPoint(CLI::App& group, const char* name, std::optional<glm::dvec3>& point, const char* help) {
  const auto parse = [name, &point](const std::string& text) {
    point = parseVector<3, double>(text, ',');
    if (!point) throw UsageError("{}: \"{}\" is not three numbers, as in 1,2.5,-3", name, text);
  };
  return group.add_option_function<std::string>(name, parse, help)->type_name("X,Y,Z");
}

/// `names` are in the order of the enumeration, from 0.
template <typename Enum>
void addChoice(CLI::App& group, const char* name, Enum& value, const std::vector<std::string>& names,
               const char* help) {
  const auto parse = [names, &value](const std::string& text) {
    value = static_cast<Enum>(std::ranges::find(names, text) - names.begin());
  };
  group.add_option_function<std::string>(name, parse, formatted("{}: {}", help, CLI::detail::join(names, ", ")))
      ->type_name("NAME")
      ->check(CLI::IsMember(names).description(""));
}

void addCameraOptions(CLI::App& group, ViewOptions& options) {
  const auto parseSize = [&options](const std::string& text) {
    options.size = parseVector<2, std::uint32_t>(text, 'x').value_or(glm::uvec2(0));
    if (glm::clamp(options.size, 1U, kLargestSide) != options.size) {
      throw UsageError("--size: \"{}\" is not WxH with each side from 1 to {}", text, kLargestSide);
    }
  };
  group
      .add_option_function<std::string>("--size", parseSize,
                                        formatted("In pixels [default: {}x{}]", options.size.x, options.size.y))
      ->type_name("WxH");
  CLI::Option* eye = addPoint(group, "--eye", options.eye, "Where the camera is [default: where it frames the scene]");
  CLI::Option* target = addPoint(group, "--target", options.target, "What it looks at [default: the scene's centre]");
  group.add_option("--fov", options.fov_degrees, "Vertical field of view [default: 60]")
      ->type_name("DEGREES")
      ->check(numberFrom(0.001, 179));
  group.add_option("--camera", options.camera, "One of the scene's cameras, by name or number")
      ->type_name("NAME")
      ->excludes(eye)
      ->excludes(target);
}

/// Adds --NAME and --no-NAME.
void addSwitch(CLI::App& group, const std::string& name, std::optional<bool>& value, const char* help,
               const char* help_against) {
  CLI::Option* on = group.add_flag_callback("--" + name, [&value] { value = true; }, help);
  group.add_flag_callback("--no-" + name, [&value] { value = false; }, help_against)->excludes(on);
}

void addLightOptions(CLI::App& group, ViewOptions& options) {
  addPoint(group, "--sun", options.sun, "The direction toward the sun [default: the model's own, if it has one]");
  group.add_option("--sun-strength", options.sun_strength, "Multiplies the sun's light; 0 puts it out [default: 1]")
      ->type_name("K")
      ->check(numberFrom(0, 1.0e6));
  group.add_option("--sun-radius", options.sun_degrees, "A larger sun gives softer --soft-shadows [default: 0.86]")
      ->type_name("DEGREES")
      ->check(numberFrom(0, 28));
  group.add_option("--exposure", options.exposure, "Each unit doubles the brightness [default: 0]")
      ->type_name("STOPS")
      ->check(numberFrom(-30, 30));
  group
      .add_option("--environment", options.environment,
                  "An equirectangular .hdr or .exr, in place of the sky and the default sun")
      ->type_name("FILE");
  group.add_option("--environment-rotation", options.environment_degrees, "Turns it about +Y [default: 0]")
      ->type_name("DEGREES")
      ->check(numberFrom(-360, 360))
      ->needs("--environment");
  group.add_flag_callback("--no-lights", [&options] { options.lights = false; }, "Leave the model's own lights off");
  group
      .add_option("--light-scale", options.light_scale,
                  "Multiplies those; 1 is as the file has them [default: what suits the sky]")
      ->type_name("K")
      ->check(numberFrom(0, 1.0e12))
      ->excludes("--no-lights");
  addSwitch(group, "shadows", options.shadows, "Cast the shadows of the sun and of lights [default, but not in bench]",
            "Cast none");
  addSwitch(group, "soft-shadows", options.soft_shadows, "Cast shadows that soften with distance [default in view]",
            "Keep them equally sharp");
  group.get_option("--soft-shadows")->excludes("--no-shadows");
  addSwitch(group, "ambient-occlusion", options.ambient_occlusion,
            "Corners and creases get less of the sky's light [default in view]", "They get all of it");
}

void addLookOptions(CLI::App& group, ViewOptions& options) {
  addChoice(group, "--mode", options.mode,
            {"shaded",   "triangle",   "cluster",   "material",      "lod",        "max-lod",     "distance",
             "overdraw", "rasterizer", "residency", "texture-level", "base-color", "normal",      "roughness",
             "metallic", "occlusion",  "emissive",  "clearcoat",     "sheen",      "transmission"},
            "What colour shows");
  group
      .add_option("--samples", options.samples,
                  "A pixel, for anti-aliasing: 1 or 4 [default: 4; 1 in bench or with --taa]")
      ->type_name("N")
      ->check(CLI::IsMember({1, 4}).description(""));
  addSwitch(group, "taa", options.temporal_antialiasing, "Temporal anti-aliasing [default in view]",
            "Draw each frame by itself");
  group.add_option("--variant", options.variant, "One of the model's variants of its materials, by name or number")
      ->type_name("NAME");
  group.add_option("--livery", options.liveries, "Paint the scene. Given several, its root nodes wear them in turn.")
      ->type_name("FILE.json")
      ->allow_extra_args(false);
  group
      .add_option("--random-liveries", options.random_liveries, "Make up this many, for the root nodes to wear in turn")
      ->type_name("N")
      ->check(numberFrom(1, 1.0e6))
      ->excludes("--livery");
  group.add_flag("--no-liveries", options.no_liveries, "Leave a demo's own paint off")
      ->excludes("--livery", "--random-liveries");
}

void addPlantOptions(CLI::App& group, ViewOptions& options) {
  const auto parseWind = [&options](const std::string& text) {
    options.wind = parseVector<2, float>(text, ',');
    if (!options.wind || glm::length(*options.wind) > kFastestWind) {
      throw UsageError("--wind: \"{}\" is not two numbers, as in 6,-2, for at most {} metres a second", text,
                       kFastestWind);
    }
  };
  group.add_option_function<std::string>("--wind", parseWind, "Metres a second [default: none, but in demo:forest]")
      ->type_name("X,Z");
  group.add_option("--gusts", options.gusts, "How much the wind's speed varies, from 0 to 1 [default: 0.5]")
      ->type_name("G")
      ->check(numberFrom(0, 1));
}

void addDrawingOptions(CLI::App& group, ViewOptions& options) {
  group
      .add_option("--pixel-error", options.pixel_error,
                  "How far a drawn surface may be from the source; 0 is full detail [default: 1]")
      ->type_name("P")
      ->check(numberFrom(0, 1.0e9));
  group
      .add_option("--budget", options.budget_mib,
                  "All the GPU memory for geometry [default: 286 (300 MB), or 61 on the mobile tier]")
      ->type_name("MIB")
      ->check(numberFrom(0.001, 1.0e6));
  group
      .add_option("--texture-budget", options.texture_budget_mib,
                  "All the GPU memory for textures [default: 256, or 64 on the mobile tier]")
      ->type_name("MIB")
      ->check(numberFrom(1, 1.0e6));
  addChoice(group, "--raster", options.raster, {"auto", "compute", "hardware"}, "The rasteriser");
  group
      .add_option("--hardware-pixels", options.hardware_pixels,
                  "With auto, clusters larger than this go to the hardware [default: by device]")
      ->type_name("P")
      ->check(numberFrom(0.001, 1.0e30));
  addChoice(group, "--tier", options.tier, {"auto", "desktop", "mobile"}, "The set of device features to use");
  addChoice(group, "--mesh-shaders", options.mesh_shaders, {"auto", "on", "off"},
            "Whether the hardware rasteriser uses them, if it can");
  group
      .add_option("--max-triangles", options.max_triangles,
                  "The most to draw, met by raising the error [default: by tier]")
      ->type_name("N")
      ->check(numberFrom(1, std::numeric_limits<std::uint32_t>::max()));
  addChoice(group, "--pipeline", options.pipeline, {"deferred", "forward"}, "How surfaces are shaded");
  group.add_flag("--no-occlusion", options.no_occlusion, "Turn occlusion culling off");
  group.add_flag("--reference", options.reference,
                 "Draw the source model as ordinary meshes, with no builder or codec");
  group.add_flag_callback(
      "--reference-lods", [&options] { options.reference = options.reference_lods = true; },
      "As --reference, with discrete levels of detail that keep to the pixel error");
  group.add_option("--device", options.device, "A number or part of a name from `myriad devices` [default: the best]")
      ->type_name("DEVICE");
  group.add_flag("--validate", options.validate, "Run under the Vulkan validation layers, and fail if they complain");
}

}  // namespace

void addAnimationOptions(CLI::App& command, AnimationOptions& options) {
  CLI::App& group = addGroup(command, "Animation");
  group.add_option("--clip", options.clip, "One of the model's clips, by name or number [default: its rest pose]")
      ->type_name("NAME");
  group
      .add_option("--time", options.time, "Seconds into the clip, which loops, or into a demo or the wind [default: 0]")
      ->type_name("S")
      ->check(numberFrom(0, 1.0e9));
  group
      .add_option("--demo-count", options.demo_count,
                  "How many mechs a demo has [default: 200; 16 in demo:forest, 12 in demo:hangar]")
      ->type_name("N")
      ->check(numberFrom(1, demos::mechs::kMostMechs));
}

void addBackground(CLI::App& command, ViewOptions& options) {
  const auto parse = [&options](const std::string& text) {
    options.background = text == "transparent" ? MYR_BACKGROUND_TRANSPARENT : MYR_BACKGROUND_COLOR;
    if (options.background == MYR_BACKGROUND_TRANSPARENT) return;
    const glm::vec3 color = parseVector<3, float>(text, ',').value_or(glm::vec3(-1.0F));
    if (color != glm::clamp(color, 0.0F, 1.0F)) {
      throw UsageError("--background: \"{}\" is neither transparent nor three numbers from 0 to 1, as in 1,0.5,0",
                       text);
    }
    options.background_color = glm::min(glm::convertSRGBToLinear(color), 1.0F);
  };
  addGroup(command, "Look")
      .add_option_function<std::string>("--background", parse, "In place of the sky; a colour is sRGB, from 0 to 1")
      ->type_name("R,G,B|transparent");
}

void addViewOptions(CLI::App& command, ViewOptions& options) {
  addInput(command, options.input, options.building);
  addCameraOptions(addGroup(command, "Camera"), options);
  addAnimationOptions(command, options.animation);
  addPlantOptions(addGroup(command, "Plants"), options);
  addLookOptions(addGroup(command, "Look"), options);
  addLightOptions(addGroup(command, "Light"), options);
  addDrawingOptions(addGroup(command, "Drawing"), options);
}

}  // namespace app::cli
