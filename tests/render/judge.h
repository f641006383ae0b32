#pragma once

#include <embree4/rtcore.h>

#include "support/shapes.h"

namespace test {

/// Meshes in the world, as Embree sees them.
class Judge {
 public:
  struct Hit {
    float distance = 0.0F;  ///< Infinite for none.
    glm::dvec3 normal{0.0};
    std::uint32_t mesh = 0;
    std::uint32_t triangle = 0;
  };

  void add(const Mesh& mesh, const glm::dmat4& transform) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&]<typename T>(RTCBufferType type, RTCFormat format, const std::vector<T>& values) {
      std::ranges::copy(values,
                        static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), values.size())));
    };
    std::vector<glm::vec3> positions = mesh.positions;
    for (glm::vec3& position : positions) position = transform * glm::dvec4(position, 1.0);
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_.get());
  }

  [[nodiscard]] Hit cast(const glm::dvec3& from, const glm::dvec3& to) const {
    const glm::vec3 start = from;
    const glm::vec3 way = glm::normalize(to - from);
    RTCRayHit query{.ray = {start.x, start.y, start.z, 0.0F, way.x, way.y, way.z, 0.0F,
                            static_cast<float>(glm::distance(from, to)), ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_.get(), &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {.distance = std::numeric_limits<float>::infinity()};
    return {query.ray.tfar, glm::normalize(glm::dvec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z)),
            query.hit.geomID, query.hit.primID};
  }

  /// At least the distance from a point to the surface: the nearest that rays in many directions meet it.
  [[nodiscard]] double distanceFrom(const glm::dvec3& point) const {
    Random random(1);
    float least = std::numeric_limits<float>::infinity();
    for (int i = 0; i < 200; ++i) least = std::min(least, cast(point, point + randomPoint(random)).distance);
    return least;
  }

 private:
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

}  // namespace test
