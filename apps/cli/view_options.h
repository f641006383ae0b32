#pragma once

#include <myriad/renderer.h>

#include <glm/glm.hpp>

#include <optional>
#include <string>

#include "cli/commands.h"
#include "host/painter.h"

namespace app::cli {

/// What to draw and how: the options that `render`, `bench` and `view` share.
struct ViewOptions {
  std::string input;
  InputOptions building;

  glm::uvec2 size{1920, 1080};
  std::optional<std::string> camera;
  std::optional<glm::dvec3> eye;
  std::optional<glm::dvec3> target;
  std::optional<double> fov_degrees;

  MyrMode mode = MYR_MODE_SHADED;
  MyrPipeline pipeline = MYR_PIPELINE_DEFERRED;
  std::optional<std::uint32_t> samples;
  std::optional<bool> shadows;
  std::optional<glm::dvec3> sun;
  float exposure = 0.0F;
  std::vector<std::string> liveries;
  float pixel_error = 1.0F;
  double budget_mib = 0.0;  ///< 0 for the library's default.
  MyrRaster raster = MYR_RASTER_AUTO;
  float hardware_pixels = 0.0F;
  bool no_occlusion = false;
  bool reference = false;
  std::string device;
  bool validate = false;
};

/// A picture has four samples and shadows unless the options say otherwise, and a timed frame has neither.
Look lookOf(const ViewOptions& options, bool timed);

void addViewOptions(CLI::App& command, ViewOptions& options);

}  // namespace app::cli
