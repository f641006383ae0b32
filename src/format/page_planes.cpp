// A vertex is predicted across an edge, by the parallelogram of Touma and Gotsman, "Triangle Mesh Compression" (1998).
// One that repeats another of the page, on a seam or on the border of a cluster, only names that one.
#include "format/page_planes.h"

#include "format/compression.h"
#include "format/page_encoder.h"
#include "format/planes.h"

namespace myr::format {
namespace {

constexpr std::size_t kChannels = 15;
enum Plane : std::uint8_t { kHeads, kExtras, kTriangles, kCorners, kKinds, kTwins, kFirstChannel };
constexpr std::size_t kPlanes = kFirstChannel + kChannels + 1;

/// What a vertex shares with an earlier one, its twin.
enum Kind : std::uint8_t { kNothing, kPosition, kEverything };

/// The channels, and then the bits of three floats: what rounding took from the position.
using Values = std::array<int, kChannels + 3>;
/// Either way from zero; so the difference of two fits an int.
constexpr std::int64_t kLargestValue = (1 << 30) - 32;

struct Attribute {
  std::uint32_t bit;
  std::size_t first;
  std::size_t count;
  int eighths;   ///< How much of the parallelogram it takes, beyond the middle of the edge.
  bool by_twin;  ///< A twin predicts it better.
};

constexpr std::array<Attribute, 6> kAttributes{{{0, 0, 3, 7, true},
                                                {layout::kAttributeNormal, 3, 2, 2, true},
                                                {layout::kAttributeColor, 5, 4, 2, true},
                                                {layout::kAttributeUv, 9, 2, 7, false},
                                                {layout::kAttributeSecondUv, 11, 2, 7, false},
                                                {layout::kAttributeTangent, 13, 2, 0, false}}};

Values valuesOf(const Vertex& v) {
  glm::ivec3 whole = v.position;
  if (glm::vec3(whole) != v.position) whole = glm::round(v.position);
  const glm::ivec3 rest = glm::floatBitsToInt(v.position - glm::vec3(whole));
  return {whole.x, whole.y, whole.z,       v.normal.x,    v.normal.y,  v.color.r,   v.color.g, v.color.b, v.color.a,
          v.uv.x,  v.uv.y,  v.second_uv.x, v.second_uv.y, v.tangent.x, v.tangent.y, rest.x,    rest.y,    rest.z};
}

Vertex vertexOf(const Values& v) {
  const glm::vec3 position = glm::vec3(v[0], v[1], v[2]) + glm::intBitsToFloat(glm::ivec3(v[15], v[16], v[17]));
  checkData(glm::all(glm::lessThanEqual(glm::abs(position), glm::vec3(static_cast<float>(kMaxCoordinate)))),
            "a vertex is out of range");
  return {.position = position,
          .uv = {v[9], v[10]},
          .second_uv = {v[11], v[12]},
          .color = {v[5], v[6], v[7], v[8]},
          .normal = {v[3], v[4]},
          .tangent = {v[13], v[14]}};
}

bool havePositionInCommon(const Values& a, const Values& b) {
  return std::equal(a.begin(), a.begin() + 3, b.begin()) && std::equal(a.end() - 3, a.end(), b.end() - 3);
}

/// The most bits of a float that lie after its point.
constexpr std::uint32_t kMostBitsAfterPoint = 149;

/// As how many bits it has after the point, and then those without the last, which is set.
void writeFraction(float fraction, PlaneWriter<kPlanes>& out) {
  int exponent = 0;
  const auto digits = static_cast<int>(std::ldexp(std::frexp(fraction, &exponent), std::numeric_limits<float>::digits));
  const int zeros = std::countr_zero(static_cast<std::uint32_t>(digits));
  out.writeByte(kCorners,
                digits == 0 ? 0 : static_cast<std::uint32_t>(std::numeric_limits<float>::digits - exponent - zeros));
  if (digits != 0) out.writeSigned(kCorners, digits >> (zeros + 1));
}

float readFraction(PlaneReader<kPlanes>& in) {
  const std::uint32_t bits = in.readByte(kCorners);
  checkData(bits <= kMostBitsAfterPoint, "a vertex is out of range");
  return bits == 0 ? 0.0F : std::ldexp(static_cast<float>((2 * in.readSigned(kCorners)) + 1), -static_cast<int>(bits));
}

/// For each vertex, the ends of an edge beside it and the corner beyond that, as earlier vertices of the cluster. A
/// missing one is -1.
std::vector<glm::ivec3> findBases(std::span<const glm::u8vec3> triangles, std::size_t vertex_count) {
  std::vector<glm::ivec3> bases(vertex_count, glm::ivec3(-1));
  // For each vertex, a bit for each of its triangles whose highest corner is below the one in hand.
  static_assert(layout::kMaxClusterTriangles <= 128);
  std::array<std::array<std::uint64_t, 2>, layout::kMaxClusterVertices> fans{};
  for (std::size_t i = 0, entered = 0; i < triangles.size(); ++i) {
    const glm::u8vec3 corners = triangles[i];
    for (; triangles[entered].x < corners.x; ++entered) {
      for (const std::uint8_t corner : {triangles[entered].x, triangles[entered].y, triangles[entered].z})
        fans[corner][entered / 64] |= std::uint64_t{1} << (entered % 64);
    }
    glm::ivec3& base = bases[corners.x];
    if (base.x < 0) base = {corners.y, corners.z, -1};
    const std::uint64_t low = fans[corners.y][0] & fans[corners.z][0];
    const std::uint64_t high = fans[corners.y][1] & fans[corners.z][1];
    if (base.z >= 0 || (low | high) == 0) continue;
    const glm::ivec3 other =
        triangles[static_cast<std::size_t>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high))];
    base = {corners.y, corners.z, other.x + other.y + other.z - corners.y - corners.z};
  }
  return bases;
}

/// The vertices of a page so far, after one that is all zeros.
class History {
 public:
  void startCluster(const ArrangedCluster& cluster) {
    first_ = all_.size();
    attributes_ = layout::bitField(cluster.surface, 16, 8);
    has_fractions_ = layout::hasFractions({.surface = cluster.surface});
    bases_ = findBases(cluster.plain.triangles, cluster.plain.vertices.size());
  }

  [[nodiscard]] bool hasFractions() const { return has_fractions_; }
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] const Values& at(std::size_t index) const { return all_[index]; }
  void add(const Values& values) { all_.push_back(values); }

  /// Calls `visit` with each channel of the next vertex that its twin does not give, and its prediction.
  template <typename Visit>
  void predict(Kind kind, std::size_t twin, const Visit& visit) const {
    if (kind == kEverything) return;
    const glm::ivec3 base = bases_[all_.size() - first_];
    const auto earlier = [&](int index) -> const Values& {
      return index < 0 ? all_.back() : all_[first_ + static_cast<std::size_t>(index)];
    };
    const Values& a = earlier(base.x);
    const Values& b = earlier(base.y);
    const Values& c = earlier(base.z);
    for (const Attribute& attribute : std::span(kAttributes).subspan(kind == kPosition ? 1 : 0)) {
      if ((attributes_ & attribute.bit) != attribute.bit) continue;
      const std::int64_t k = base.z < 0 ? 0 : attribute.eighths;
      for (std::size_t i = attribute.first; i < attribute.first + attribute.count; ++i) {
        const std::int64_t across = (((8 + k) * (a[i] + b[i])) - (2 * k * c[i]) + 8) >> 4;
        visit(i, kind == kPosition && attribute.by_twin ? all_[twin][i]
                                                        : std::clamp(across, -kLargestValue, kLargestValue));
      }
    }
  }

 private:
  std::vector<Values> all_{Values{}};
  std::size_t first_ = 0;
  std::uint32_t attributes_ = 0;
  bool has_fractions_ = false;
  std::vector<glm::ivec3> bases_;
};

/// A triangle's byte is its step, plus these times: 1 if its second corner is the lowest; how its middle corner is
/// found; and how far its lowest is past that of the triangle before, plus kLeastRise, or else kFarRise.
constexpr std::uint32_t kOrderUnit = 4;
constexpr std::uint32_t kMiddleUnit = 8;
constexpr std::uint32_t kRiseUnit = 24;
enum Middle : std::uint8_t { kBelowHighest, kAboveLowest, kElsewhere };
constexpr std::uint32_t kLeastRise = 3;
constexpr std::uint32_t kFarRise = 9;

class Splitter {
 public:
  void add(const ArrangedCluster& cluster) {
    const Cluster& plain = cluster.plain;
    for (const std::size_t number : std::initializer_list<std::size_t>{
             plain.vertices.size() - 1, plain.triangles.size() - 1, plain.refined + 1U, plain.level,
             cluster.surface & 0xFFFFU, cluster.surface >> 16U, cluster.range_count - 1, cluster.extras.size()}) {
      out_.writeNumber(kHeads, static_cast<std::uint32_t>(number));
    }
    out_.writeWords(kExtras, cluster.extras);
    if (!cluster.more_uvs.empty()) out_.writeNumber(kHeads, static_cast<std::uint32_t>(cluster.more_uvs.size()));
    out_.writeWords(kExtras, cluster.more_uvs);
    addTriangles(plain.triangles);
    history_.startCluster(cluster);
    for (const Vertex& vertex : plain.vertices) addVertex(valuesOf(vertex));
  }

  [[nodiscard]] std::vector<Bytes> finish() { return out_.finish(); }

 private:
  void addTriangles(std::span<const glm::u8vec3> triangles) {
    std::uint32_t highest = 0;
    std::uint32_t lowest = 0;
    for (const glm::uvec3 corners : triangles) {
      const auto [low, middle] = std::minmax(corners.y, corners.z);
      const std::uint32_t rise = std::min(low + kLeastRise - std::exchange(lowest, low), kFarRise);
      Middle found = middle == low + 1 ? kAboveLowest : kElsewhere;
      if (middle + 1 == corners.x) found = kBelowHighest;
      out_.writeByte(kTriangles, corners.x - std::exchange(highest, corners.x) + (corners.y == low ? kOrderUnit : 0) +
                                     (found * kMiddleUnit) + (rise * kRiseUnit));
      if (rise == kFarRise) out_.writeNumber(kCorners, highest - 2 - low);
      if (found == kElsewhere) out_.writeNumber(kCorners, highest - 2 - middle);
    }
  }

  void addVertex(const Values& values) {
    const auto [kind, twin] = findTwin(values);
    out_.writeByte(kKinds, kind);
    if (kind != kNothing)
      out_.writeSigned(kTwins, static_cast<int>(twin) - static_cast<int>(std::exchange(last_twin_, twin)));
    history_.predict(kind, twin, [&](std::size_t i, std::int64_t prediction) {
      out_.writeSigned(kFirstChannel + i, static_cast<int>(values[i] - prediction));
    });
    if (kind == kNothing && history_.hasFractions()) {
      for (const int bits : std::span(values).last<3>()) writeFraction(std::bit_cast<float>(bits), out_);
    }
    history_.add(values);
  }

  /// Also enters it as the next vertex.
  std::pair<Kind, std::size_t> findTwin(const Values& values) {
    constexpr int kMostTries = 16;
    std::uint32_t hash = 0;
    for (std::size_t i = 0; i < 3; ++i) hash = (hash + static_cast<std::uint32_t>(values[i])) * 0x9E3779B1U;
    earlier_.push_back(std::exchange(latest_[hash >> (32 - kHashBits)], static_cast<std::uint16_t>(history_.size())));
    std::pair<Kind, std::size_t> best{kNothing, 0};
    std::size_t other = earlier_.back();
    for (int i = 0; i < kMostTries && other != 0; ++i, other = earlier_[other]) {
      if (!havePositionInCommon(values, history_.at(other))) continue;
      if (values == history_.at(other)) return {kEverything, other};
      if (best.first == kNothing) best = {kPosition, other};
    }
    return best;
  }

  static constexpr std::uint32_t kHashBits = 12;

  PlaneWriter<kPlanes> out_;
  History history_;
  std::array<std::uint16_t, 1U << kHashBits> latest_{};  ///< For each hash of a position, a list of vertices.
  std::vector<std::uint16_t> earlier_{0};
  std::size_t last_twin_ = 0;
};

class Joiner {
 public:
  explicit Joiner(ByteSpan planes) : in_(planes) {}

  ArrangedCluster next() {
    const auto below = [&](std::uint32_t limit) {
      const std::uint32_t number = in_.readNumber(kHeads);
      checkData(number < limit, "a cluster has a count out of range");
      return number;
    };
    ArrangedCluster cluster;
    Cluster& plain = cluster.plain;
    plain.vertices.resize(below(layout::kMaxClusterVertices) + 1);
    plain.triangles.resize(below(layout::kMaxClusterTriangles) + 1);
    plain.refined = in_.readNumber(kHeads) - 1;
    plain.level = below(layout::kMaxLevels);
    cluster.surface = below(1U << 16U);
    cluster.surface |= below(1U << 16U) << 16U;
    cluster.range_count = below(layout::kMaxClusterTriangles) + 1;
    cluster.extras = in_.readWords(kExtras, below(kMaxPageBytes / 4));
    if (((cluster.surface >> 16U) & layout::kAttributeMoreUvs) != 0) {
      cluster.more_uvs = in_.readWords(kExtras, below(kMaxPageBytes / 4));
    }
    readTriangles(plain);
    history_.startCluster(cluster);
    for (Vertex& vertex : plain.vertices) vertex = vertexOf(readVertex());
    return cluster;
  }

 private:
  void readTriangles(Cluster& cluster) {
    std::uint32_t highest = 0;
    std::uint32_t low = 0;
    for (glm::u8vec3& corners : cluster.triangles) {
      const std::uint32_t byte = in_.readByte(kTriangles);
      const std::uint32_t found = byte % kRiseUnit / kMiddleUnit;
      highest += byte % kOrderUnit;
      low =
          byte / kRiseUnit >= kFarRise ? highest - 2 - in_.readNumber(kCorners) : low + (byte / kRiseUnit) - kLeastRise;
      std::uint32_t middle = found == kBelowHighest ? highest - 1 : low + 1;
      if (found == kElsewhere) middle = highest - 2 - in_.readNumber(kCorners);
      checkData(low < middle && middle < highest && highest < cluster.vertices.size(), "a corner is out of range");
      corners = (byte & kOrderUnit) != 0 ? glm::u8vec3(highest, low, middle) : glm::u8vec3(highest, middle, low);
    }
  }

  Values readVertex() {
    const std::uint32_t kind = in_.readByte(kKinds);
    Values values{};
    if (kind != kNothing) {
      twin_ += static_cast<std::size_t>(in_.readSigned(kTwins));
      checkData(kind <= kEverything && twin_ < history_.size(), "a vertex repeats one that does not exist");
      values = history_.at(twin_);
    }
    history_.predict(static_cast<Kind>(kind), twin_, [&](std::size_t i, std::int64_t prediction) {
      const std::int64_t value = prediction + in_.readSigned(kFirstChannel + i);
      checkData(std::abs(value) <= kLargestValue, "a vertex is out of range");
      values[i] = static_cast<int>(value);
    });
    if (kind == kNothing && history_.hasFractions()) {
      for (int& bits : std::span(values).last<3>()) bits = std::bit_cast<int>(readFraction(in_));
    }
    history_.add(values);
    return values;
  }

  PlaneReader<kPlanes> in_;
  History history_;
  std::size_t twin_ = 0;
};

}  // namespace

std::vector<Bytes> splitIntoPlanes(const Page& page) {
  Splitter splitter;
  for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
    const layout::Cluster record = page.record(i);
    const WordSpan extras = page.extras(i);
    const WordSpan more_uvs = page.moreUvs(i);
    splitter.add({.plain = page.decode(i),
                  .surface = record.surface,
                  .range_count = layout::rangeCount(record),
                  .extras = {extras.begin(), extras.end()},
                  .more_uvs = {more_uvs.begin(), more_uvs.end()}});
  }
  return splitter.finish();
}

Words joinPlanes(ByteSpan planes, std::uint32_t cluster_count) {
  Joiner joiner(planes);
  Words words(std::size_t{cluster_count} * layout::kSlotWords);
  for (std::uint32_t i = 0; i < cluster_count; ++i) packCluster(joiner.next(), i, words);
  return words;
}

Words unpackPage(ByteSpan stored, const GroupRecord& record) {
  if (record.planes_size == 0) {
    Words words(record.page_size / 4);
    decompress(stored, std::as_writable_bytes(std::span(words)));
    return words;
  }
  Bytes planes(record.planes_size);
  decompress(stored, planes);
  Words words = joinPlanes(planes, record.cluster_count);
  checkData(4 * words.size() == record.page_size, "it has the wrong size");
  return words;
}

}  // namespace myr::format
