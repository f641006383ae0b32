#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <charconv>
#include <functional>

#include "core/error.h"
#include "livery/json_field.h"
#include "livery/livery.h"

namespace myr::livery {
namespace {

constexpr double kShortest = 1.0e-9;
constexpr double kLongest = 1.0e9;

float readShare(const JsonField& field) { return field.number(0.0, 1.0); }

float readLength(const JsonField& field) { return field.number(kShortest, kLongest); }

glm::vec3 readVector(const JsonField& field, double least, double most) {
  const std::vector<JsonField> items = field.list(3, 3);
  return {items[0].number(least, most), items[1].number(least, most), items[2].number(least, most)};
}

glm::vec3 readDirection(const JsonField& field) {
  const glm::vec3 direction = readVector(field, -kLongest, kLongest);
  if (glm::length(direction) < kShortest) field.fail("a direction cannot be zero");
  return direction;
}

glm::vec3 readColor(const JsonField& field) {
  if (field.isList()) return readVector(field, 0.0, 1.0);
  const std::string text = field.isText() ? field.text() : "";
  const char* const end = std::to_address(text.end());
  std::uint32_t bits = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) {
    field.failToBe(R"(a colour: "#rrggbb" in sRGB, or three linear numbers)");
  }
  return srgbToLinear(glm::uvec3(bits >> 16U, bits >> 8U, bits) & 0xFFU);
}

template <typename Field, typename Value>
void assign(Field& field, const Value& value) {
  if constexpr (std::is_array_v<Field>) {
    std::copy_n(glm::value_ptr(value), Value::length(), field);
  } else {
    field = static_cast<Field>(value);
  }
}

/// Leaves `value` at its default if the key is not there.
template <typename Value, typename Read>
void readKey(const JsonField& object, const char* key, Value& value, const Read& read) {
  if (const std::optional<JsonField> field = object.find(key)) assign(value, std::invoke(read, *field));
}

/// `layer` is a zone or a decal.
void readFinish(const JsonField& object, auto& layer) {
  readKey(object, "finish", layer.finish, [](const JsonField& field) { return field.choice(kFinishNames); });
  readKey(object, "glow", layer.glow, [](const JsonField& field) { return field.number(1.0e-3, 1.0e4); });
}

class Reader {
 public:
  explicit Reader(ArtSet& art) : art_(&art) {}

  Livery read(const JsonField& whole) && {
    whole.allowKeys({"zones", "decals", "mask"});
    if (const auto mask = whole.find("mask")) {
      mask->allowKeys({"image", "uv_set"});
      livery_.mask = readImage(mask->need("image"), MYR_IMAGE_DATA).texture;
      readKey(*mask, "uv_set", livery_.mask_uv_set, [](const JsonField& field) { return field.wholeNumber(1); });
    }
    if (const auto zones = whole.find("zones")) {
      for (const JsonField& zone : zones->list(0, MYR_MAX_ZONES)) livery_.zones.push_back(readZone(zone));
    }
    if (const auto decals = whole.find("decals")) {
      for (const JsonField& decal : decals->list(0, MYR_MAX_DECALS)) livery_.decals.push_back(readDecal(decal));
    }
    return std::move(livery_);
  }

 private:
  Art readImage(const JsonField& field, MyrImageKind kind) {
    const ArtName name{.text = field.text(), .kind = kind};
    return within(field.place(), [&] { return art_->add(name); });
  }

  Art readShape(const JsonField& field) {
    const ArtName name{.text = field.text(), .is_shape = true};
    try {
      return art_->add(name);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kInvalidArgument) field.fail(error.what());
      throw;
    }
  }

  /// A square with no texture, if it has neither key.
  Art readImageOrShape(const JsonField& object) {
    const auto image = object.find("image");
    const auto shape = object.find("shape");
    if (image && shape) shape->fail("give an image or a shape, not both");
    if (shape) return readShape(*shape);
    return image ? readImage(*image, MYR_IMAGE_COLOR) : Art{.aspect = 1.0F};
  }

  void readPattern(const JsonField& object, MyrZone& zone) {
    object.allowKeys({"kind", "colors", "size", "direction", "image", "shape"});
    assign(zone.pattern, object.need("kind").choice(kPatternNames));
    zone.pattern_texture = readImageOrShape(object).texture;
    readKey(object, "size", zone.pattern_size, readLength);
    readKey(object, "direction", zone.pattern_direction, readDirection);
    const bool has_art = zone.pattern_texture.value != 0;
    if (zone.pattern == MYR_PATTERN_TEXTURE) {
      if (!has_art) object.fail("this kind needs an image or a shape");
      if (const auto colors = object.find("colors")) colors->fail("this kind takes its colours from its image");
    } else if (has_art) {
      object.fail(R"(only the kind "image" takes an image or a shape)");
    } else if (zone.pattern != MYR_PATTERN_NONE) {
      for (const JsonField& color : object.need("colors").list(1, MYR_MAX_PATTERN_COLORS)) {
        assign(zone.pattern_colors[zone.pattern_color_count++], readColor(color));
      }
    }
  }

  MyrZone readZone(const JsonField& object) {
    object.allowKeys({"material", "mask", "color", "metallic", "roughness", "wear", "wear_size", "seed", "pattern",
                      "finish", "glow", "flake_size"});
    MyrZone zone = kUsualZone;
    assign(zone.color, readColor(object.need("color")));
    if (const auto material = object.find("material")) zone.material_name = art_->keep(material->text());
    readKey(object, "mask", zone.mask_channel, [](const JsonField& field) { return field.choice(kChannelNames); });
    if (zone.mask_channel != MYR_CHANNEL_NONE && livery_.mask.value == 0) {
      object.need("mask").fail("the livery has no mask image");
    }
    readKey(object, "metallic", zone.metallic, readShare);
    readKey(object, "roughness", zone.roughness, readShare);
    readKey(object, "wear", zone.wear, readShare);
    readKey(object, "wear_size", zone.wear_size, readLength);
    readKey(object, "seed", zone.seed, [](const JsonField& field) { return field.wholeNumber(UINT32_MAX); });
    if (const auto pattern = object.find("pattern")) readPattern(*pattern, zone);
    readFinish(object, zone);
    readKey(object, "flake_size", zone.flake_size, readLength);
    return zone;
  }

  static glm::vec2 readSize(const JsonField& field, float aspect) {
    if (!field.isList()) return readLength(field) * glm::vec2(aspect, 1.0F);
    const std::vector<JsonField> sides = field.list(2, 2);
    return {readLength(sides[0]), readLength(sides[1])};
  }

  MyrDecal readDecal(const JsonField& object) {
    object.allowKeys({"shape", "image", "position", "normal", "up", "size", "depth", "color", "opacity", "metallic",
                      "roughness", "mirrored", "finish", "glow"});
    MyrDecal decal = kUsualDecal;
    const Art art = readImageOrShape(object);
    decal.texture = art.texture;
    assign(decal.position, readVector(object.need("position"), -kLongest, kLongest));
    assign(decal.size, readSize(object.need("size"), art.aspect));
    readKey(object, "normal", decal.normal, readDirection);
    if (const auto up = object.find("up")) {
      const glm::vec3 direction = readDirection(*up);
      const glm::vec3 across = glm::cross(glm::normalize(direction), glm::normalize(glm::make_vec3(decal.normal)));
      if (glm::length(across) < 1.0e-3F) up->fail("it cannot lie along the normal");
      assign(decal.up, direction);
    }
    readKey(object, "depth", decal.depth, readLength);
    readKey(object, "color", decal.color, readColor);
    readKey(object, "opacity", decal.color[3],
            [](const JsonField& field) { return std::max(readShare(field), kClear); });
    readKey(object, "metallic", decal.metallic, readShare);
    readKey(object, "roughness", decal.roughness, readShare);
    readKey(object, "mirrored", decal.mirrored, &JsonField::flag);
    readFinish(object, decal);
    return decal;
  }

  ArtSet* art_;
  Livery livery_;
};

}  // namespace

void checkSize(std::uint64_t bytes) {
  constexpr std::uint64_t kMostMebibytes = 16;
  checkData(bytes <= kMostMebibytes << 20U, "it is larger than {} MiB", kMostMebibytes);
}

Livery readLivery(std::string_view text, ArtSet& art) {
  checkSize(text.size());
  return Reader(art).read(JsonField::parse(text));
}

}  // namespace myr::livery
