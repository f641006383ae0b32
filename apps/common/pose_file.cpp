#include "common/pose_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "common/cameras.h"
#include "common/failure.h"
#include "common/json.h"
#include "common/terminal.h"

namespace app {
namespace {

/// A frame's keys, and behind them those of the whole file.
class FrameKeys {
 public:
  FrameKeys(const Json& file, const Json& frame) : file_(&file), frame_(&frame) {}

  [[nodiscard]] const Json* find(const char* key) const {
    for (const Json* object : {frame_, file_}) {
      if (const auto found = object->find(key); found != object->end() && !found->is_null()) return &*found;
    }
    return nullptr;
  }

  /// Fails unless it is above `low` and below `high`.
  [[nodiscard]] std::optional<double> number(const char* key, double low = -1.0e9, double high = 1.0e9) const {
    const Json* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_number() || value->get<double>() <= low || value->get<double>() >= high) {
      throw Failure("{} is not a number between {:g} and {:g}", key, low, high);
    }
    return value->get<double>();
  }

 private:
  const Json* file_;
  const Json* frame_;
};

glm::dmat4 readPose(const Json* rows) {
  const auto isRow = [](const Json& row) {
    return row.is_array() && row.size() == 4 && std::ranges::all_of(row, &Json::is_number);
  };
  if (rows == nullptr || !rows->is_array() || rows->size() < 3 || rows->size() > 4 ||
      !std::ranges::all_of(*rows, isRow)) {
    throw Failure("it is not three or four rows of four numbers");
  }
  glm::dmat4 pose(1.0);
  for (std::size_t row = 0; row < rows->size(); ++row) {
    for (std::size_t column = 0; column < 4; ++column)
      pose[static_cast<int>(column)][static_cast<int>(row)] = (*rows)[row][column].get<double>();
  }
  // A camera's own scale, which Blender exports, changes no picture.
  for (int axis = 0; axis < 3; ++axis) pose[axis] /= std::max(glm::length(glm::dvec3(pose[axis])), 1.0e-30);
  return pose;
}

PosedFrame readFrame(const FrameKeys& keys, std::optional<glm::uvec2> size, glm::uvec2 usual_size) {
  constexpr double kPastLargestSide = 16384.5;
  if (const Json* model = keys.find("camera_model"); model != nullptr && *model != "OPENCV" && *model != "PINHOLE" &&
                                                     *model != "SIMPLE_PINHOLE" && *model != "SIMPLE_RADIAL" &&
                                                     *model != "RADIAL") {
    throw Failure("camera_model is {}, and only pinhole cameras can be drawn", compactJson(*model));
  }
  if (const Json* fisheye = keys.find("is_fisheye"); fisheye != nullptr && *fisheye == true) {
    throw Failure("is_fisheye is set, and only pinhole cameras can be drawn");
  }
  if (!size && keys.find("fl_x") != nullptr && (keys.find("w") == nullptr || keys.find("h") == nullptr)) {
    throw Failure("its lens is in pixels, but it lacks w or h; give the --size of its pictures");
  }
  const glm::dvec2 fallback = size.value_or(usual_size);
  const glm::dvec2 sides(keys.number("w", 0.5, kPastLargestSide).value_or(fallback.x),
                         keys.number("h", 0.5, kPastLargestSide).value_or(fallback.y));
  const auto focalLength = [&](const char* pixels, const char* angle, double side) -> std::optional<double> {
    if (const std::optional<double> given = keys.number(pixels, 0.0)) return given;
    const std::optional<double> fov = keys.number(angle, 0.0, glm::pi<double>());
    return fov ? std::optional(side / 2.0 / std::tan(*fov / 2.0)) : std::nullopt;
  };
  const std::optional<double> across = focalLength("fl_x", "camera_angle_x", sides.x);
  if (!across) throw Failure("it has neither fl_x nor camera_angle_x");

  PosedFrame frame{.size = size.value_or(glm::round(sides))};
  const glm::dvec2 scale = glm::dvec2(frame.size) / sides;
  frame.focal_lengths = scale * glm::dvec2(*across, focalLength("fl_y", "camera_angle_y", sides.y).value_or(*across));
  frame.center =
      scale * glm::dvec2(keys.number("cx").value_or(sides.x / 2.0), keys.number("cy").value_or(sides.y / 2.0));
  try {
    frame.camera = cameraFromPose(readPose(keys.find("transform_matrix")));
  } catch (const Failure& failure) {
    throw Failure("transform_matrix: {}", failure.what());
  }
  return frame;
}

}  // namespace

std::vector<PosedFrame> readPoseFile(const std::string& path, std::optional<glm::uvec2> size, glm::uvec2 usual_size) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw Failure("{}: cannot read: {}", path, std::generic_category().message(errno));
  Json file;
  try {
    file = Json::parse(stream);
  } catch (const std::exception& error) {
    throw Failure("{}: it is not JSON: {}", path, error.what());
  }
  const auto listed = file.find("frames");
  if (listed == file.end() || !listed->is_array() || listed->empty()) throw Failure("{}: it has no frames", path);

  std::vector<PosedFrame> frames;
  bool distorts = false;
  for (const Json& frame : *listed) {
    try {
      const FrameKeys keys(file, frame);
      for (const char* key : {"k1", "k2", "k3", "k4", "p1", "p2"})
        distorts = distorts || keys.number(key).value_or(0.0) != 0.0;
      frames.push_back(readFrame(keys, size, usual_size));
    } catch (const Failure& failure) {
      throw Failure("{}: frame {}: {}", path, frames.size(), failure.what());
    }
  }
  if (distorts) say(formatted("warning: {}: its lenses distort, and the pictures are drawn undistorted", path));
  // Nothing says whether the model is in the world from before that transform, as COLMAP's meshes are, or after.
  const Json identity = Json::parse("[[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]");
  if (file.value("applied_transform", identity) != identity) {
    say(formatted("warning: {}: its poses include its applied_transform, so the model must too", path));
  }
  return frames;
}

}  // namespace app
