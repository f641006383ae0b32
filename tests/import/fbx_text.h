// Small FBX files, written as text.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/formatted.h"

namespace test {

/// A property, with its numbers as in "1,2,3".
inline std::string fbxProperty(std::string_view name, std::string_view value) {
  return myr::formatted("P: \"{}\", \"\", \"\", \"A\", {}\n", name, value);
}

inline std::string fbxArray(std::string_view name, std::string_view numbers) {
  return myr::formatted("{}: *{} {{ a: {} }}\n", name, std::ranges::count(numbers, ',') + 1, numbers);
}

inline std::string fbxLayer(std::string_view name, std::string_view mapping, std::string_view contents) {
  return myr::formatted(R"({}: 0 {{ MappingInformationType: "{}" ReferenceInformationType: "Direct" {} }} )", name,
                        mapping, contents);
}

/// A file of version 7.4. Objects are known by the ids that `add` returns, and the scene's top by 0.
class FbxText {
 public:
  struct Object {
    std::string_view type;
    std::string_view kind;
    int owner = 0;
    std::string_view property;  ///< Of the owner, if it is connected to one.
    std::string properties;
    std::string records;
  };

  int add(const Object& object) {
    objects_ += myr::formatted("{0}: {1}, \"{0}::n{1}\", \"{2}\" {{\nProperties70: {{\n{3}}}\n{4}\n}}\n", object.type,
                               ++last_id_, object.kind, object.properties, object.records);
    connect(last_id_, object.owner, object.property);
    return last_id_;
  }

  void connect(int id, int owner, std::string_view property = "") {
    links_ += property.empty() ? myr::formatted("C: \"OO\",{},{}\n", id, owner)
                               : myr::formatted("C: \"OP\",{},{},\"{}\"\n", id, owner, property);
  }

  int addModel(int parent = 0, const std::string& properties = "", std::string_view kind = "Null") {
    return add({.type = "Model", .kind = kind, .owner = parent, .properties = properties});
  }

  int addGeometry(int model, std::string_view points, std::string_view polygons, const std::string& more = "") {
    return add({.type = "Geometry",
                .kind = "Mesh",
                .owner = model,
                .records = fbxArray("Vertices", points) + fbxArray("PolygonVertexIndex", polygons) + more});
  }

  /// A model that shows a triangle, with a corner at 1 on each axis. Its geometry has the next id.
  int addTriangle(int parent = 0, const std::string& properties = "") {
    const int model = addModel(parent, properties, "Mesh");
    addGeometry(model, "1,0,0,0,1,0,0,0,1", "0,1,-3");
    return model;
  }

  [[nodiscard]] std::string text() const {
    return myr::formatted(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{ FBXVersion: 7400\n{}\n}}\n"
        "GlobalSettings: {{ Properties70: {{\n{}}} }}\nObjects: {{\n{}}}\nConnections: {{\n{}}}\n",
        header, settings, objects_, links_);
  }

  std::string header;
  std::string settings = fbxProperty("UnitScaleFactor", "100");

 private:
  int last_id_ = 0;
  std::string objects_;
  std::string links_;
};

}  // namespace test
