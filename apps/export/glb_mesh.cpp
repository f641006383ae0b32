#include "export/glb_mesh.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "common/formatted.h"

namespace app {
namespace {

class PrimitiveWriter {
 public:
  /// `vertices` are those of `mesh` that the primitive has, in its order. All must outlive this.
  PrimitiveWriter(const MeshView& mesh, std::span<const std::uint32_t> vertices, GlbFile& file)
      : mesh_(&mesh), vertices_(vertices), file_(&file) {}

  /// Its material needs `uv_sets`.
  Json addAttributes(const glm::dvec3& shift, std::size_t uv_sets) {
    std::vector<glm::vec3> positions = pick(mesh_->positions);
    for (glm::vec3& position : positions) position = shift + glm::dvec3(position);
    attributes_["POSITION"] = file_->addPositions(positions);
    add("NORMAL", pick(mesh_->normals));
    if (!mesh_->tangents.empty()) add("TANGENT", pick(mesh_->tangents));
    for (std::size_t set = 0; set < MYR_MAX_UV_SETS; ++set) {
      const std::span<const glm::vec2> uvs = mesh_->uvSet(set);
      if (set >= uv_sets && (uvs.empty() || (set > 0 && uvs.data() == mesh_->uvs.data()))) break;
      add(formatted("TEXCOORD_{}", set), uvs.empty() ? std::vector(vertices_.size(), glm::vec2(0.0F)) : pick(uvs));
    }
    if (!mesh_->colors.empty()) addColors();
    for (std::size_t first = 0; first < mesh_->influences; first += 4) addInfluences(first);
    return attributes_;
  }

  Json addTargets() {
    const std::size_t count = mesh_->positions.size();
    Json targets = Json::array();
    for (std::size_t i = 0; i < mesh_->morph_count; ++i) {
      Json target{{"POSITION", file_->addChanges(pick(mesh_->morph_positions.subspan(i * count)))}};
      if (!mesh_->morph_normals.empty())
        target["NORMAL"] = file_->addChanges(pick(mesh_->morph_normals.subspan(i * count)));
      targets.push_back(target);
    }
    return targets;
  }

 private:
  template <typename T>
  [[nodiscard]] std::vector<T> pick(std::span<const T> values) const {
    std::vector<T> picked(vertices_.size());
    std::ranges::transform(vertices_, picked.begin(), [&](std::uint32_t vertex) { return values[vertex]; });
    return picked;
  }

  template <glm::length_t N, typename T>
  void add(std::string_view name, const std::vector<glm::vec<N, T>>& values, const Json& more = Json::object()) {
    const GlbFile::Component component =
        std::is_integral_v<T> ? GlbFile::Component::kShort : GlbFile::Component::kFloat;
    attributes_[name] =
        file_->addAccessor(values, {.component = component, .width = N, .use = GlbFile::Use::kVertices}, more);
  }

  void addColors() {
    std::vector<glm::u16vec4> linear;
    linear.reserve(vertices_.size());
    for (const glm::vec4 color : pick(mesh_->colors)) {
      linear.emplace_back(glm::round(65535.0F * glm::convertSRGBToLinear(color / 255.0F)));
    }
    add("COLOR_0", linear, Json{{"normalized", true}});
  }

  /// Four of each vertex's. Each weight is the step between two running totals that are rounded to a power of two, so
  /// they add up to exactly 1 in any order.
  void addInfluences(std::size_t first) {
    constexpr double kSteps = 1U << 20U;
    std::vector<glm::u16vec4> joints(vertices_.size(), glm::u16vec4(0));
    std::vector<glm::vec4> weights(vertices_.size(), glm::vec4(0.0F));
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
      const std::size_t row = std::size_t{vertices_[i]} * mesh_->influences;
      std::array<double, 9> totals{};
      for (std::size_t k = 0; k < mesh_->influences; ++k) totals.at(k + 1) = totals[k] + mesh_->weights[row + k];
      const auto rounded = [&](std::size_t k) {
        return std::round(totals[k] / totals[mesh_->influences] * kSteps) / kSteps;
      };
      for (std::size_t k = first; k < std::min<std::size_t>(first + 4, mesh_->influences); ++k) {
        const auto lane = static_cast<int>(k - first);
        weights[i][lane] = static_cast<float>(rounded(k + 1) - rounded(k));
        if (weights[i][lane] > 0.0F) joints[i][lane] = mesh_->joints[row + k];
      }
    }
    add(formatted("JOINTS_{}", first / 4), joints);
    add(formatted("WEIGHTS_{}", first / 4), weights);
  }

  const MeshView* mesh_;
  std::span<const std::uint32_t> vertices_;
  GlbFile* file_;
  Json attributes_ = Json::object();
};

}  // namespace

Json addPrimitives(const MeshView& mesh, const glm::dvec3& shift, GlbFile& file, GlbMaterials& materials) {
  std::map<std::uint32_t, std::vector<glm::uvec3>> by_material;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) by_material[mesh.materials[i]].push_back(mesh.triangles[i]);

  Json primitives = Json::array();
  std::vector<std::uint32_t> numbers(mesh.positions.size(), MYR_NONE);
  for (auto& [material, triangles] : by_material) {
    std::vector<std::uint32_t> vertices;
    for (glm::uvec3& triangle : triangles) {
      for (int corner = 0; corner < 3; ++corner) {
        std::uint32_t& number = numbers[triangle[corner]];
        if (number == MYR_NONE) {
          number = static_cast<std::uint32_t>(vertices.size());
          vertices.push_back(triangle[corner]);
        }
        triangle[corner] = number;
      }
    }
    for (const std::uint32_t vertex : vertices) numbers[vertex] = MYR_NONE;

    Json primitive = Json::object();
    const std::size_t uv_sets = materials.assign(material, primitive);
    PrimitiveWriter writer(mesh, vertices, file);
    primitive["attributes"] = writer.addAttributes(shift, uv_sets);
    setList(primitive, "targets", writer.addTargets());
    primitive["indices"] =
        file.addAccessor(triangles, {.component = GlbFile::Component::kInt, .use = GlbFile::Use::kIndices});
    primitives.push_back(std::move(primitive));
  }
  return primitives;
}

}  // namespace app
