#include "import/fbx/document.h"

#include <array>
#include <tuple>

#include "import/text.h"

namespace myr::import::fbx {
namespace {

Tool findTool(const Record& root) {
  const Record& header = root.child("FBXHeaderExtension");
  const std::string_view creator = header.child("Creator").text();
  const Record& info = (header.child("SceneInfo") ? header : root.child("Objects")).child("SceneInfo");
  const std::string_view application = Properties(info).text("LastSaved|ApplicationName");
  if (creator.starts_with("Blender")) return Tool::kBlender;
  if (application.starts_with("Maya")) return Tool::kMaya;
  if (application.starts_with("3ds Max")) return Tool::kMax;
  return creator.starts_with("FBX SDK") && application.empty() ? Tool::kNameless : Tool::kOther;
}

double findTicksASecond(const Record& header) {
  // Since FBX 2019 a file may ask for a coarser tick. Its code for the older one is 127.
  const bool is_coarse = header.child("FBXHeaderVersion").number(0.0) >= 1004.0 &&
                         header.child("OtherFlags").child("TCDefinition").number(127.0) != 127.0;
  return is_coarse ? 141'120'000.0 : 46'186'158'000.0;
}

double findFramesASecond(const Record& root, const Properties& settings) {
  // By TimeMode. Zero stands for the custom rate.
  constexpr std::array kRates{30.0, 120.0, 100.0,  60.0,   50.0, 48.0, 30.0, 30.0,  29.97, 29.97,
                              25.0, 24.0,  1000.0, 23.976, 0.0,  96.0, 72.0, 59.94, 119.88};
  double rate = kRates[0];
  if (const double mode = settings.number("TimeMode", -1.0); mode >= 0.0 && mode < double{kRates.size()}) {
    rate = kRates[static_cast<std::size_t>(mode)];
    if (rate == 0.0) rate = settings.number("CustomFrameRate");
  } else if (const std::string_view old = root.child("Version5").child("Settings").child("FrameRate").text();
             !old.empty() && old.find_first_not_of("0123456789.") == std::string_view::npos) {
    rate = parseNumber(old);
  }
  return rate >= 1.0 ? rate : kRates[0];
}

/// Objects of these types are of several classes, and a template is for one alone.
bool hasClasses(std::string_view type) { return type == "NodeAttribute" || type == "Material"; }

}  // namespace

Document::Document(ImportJob& job) : job_(&job), bytes_(job.readWhole()), file_(parseFile(job, bytes_)) {
  readSettings();
  readTemplates();
  readObjects();
  readConnections();
}

void Document::readSettings() {
  settings_ = Properties((isOld() ? root().child("Objects") : root()).child("GlobalSettings"));
  tool_ = findTool(root());
  const double centimetres = settings_.number("UnitScaleFactor", 1.0);
  checkData(std::isnormal(centimetres) && centimetres > 0.0, "its unit is {} centimetres", centimetres);
  unit_ = centimetres / 100.0;
  ticks_a_second_ = findTicksASecond(root().child("FBXHeaderExtension"));
  frame_seconds_ = 1.0 / findFramesASecond(root(), settings_);
}

glm::dmat3 Document::axes() const {
  glm::dmat3 turn(0.0);
  int row = 0;
  for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto column = static_cast<int>(settings_.choice(axis, 3, static_cast<std::size_t>(row)));
    turn[column][row++] = settings_.number(axis + "Sign", 1.0) < 0.0 ? -1.0 : 1.0;
  }
  checkData(glm::determinant(turn) != 0.0, "two of its axes are the same");
  return turn;
}

void Document::readTemplates() {
  for (const Record& type : root().child("Definitions").children) {
    for (const Record& each : type.children) {
      if (each.name != "PropertyTemplate") continue;
      // As "FbxCamera", or "KFbxSurfacePhong".
      std::string_view name = each.text();
      for (const std::string_view prefix : {"KFbx", "Fbx", "Surface"}) {
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
      }
      templates_.try_emplace({type.text(), hasClasses(type.text()) ? toLower(name) : ""}, each);
    }
  }
}

const Properties* Document::templateFor(const Object& object) const {
  const std::string_view name = object.type == "Material" ? object.child("ShadingModel").text() : object.kind;
  const auto found = templates_.find({object.type, hasClasses(object.type) ? toLower(name) : ""});
  return found == templates_.end() ? nullptr : &found->second;
}

Document::Id Document::idOf(const Value& value) const {
  return isOld() ? Id(0, value.text()) : Id(value.integer(), "");
}

void Document::readObjects() {
  const Record& list = root().child("Objects");
  checkData(static_cast<bool>(list), "it has no objects: it is truncated, or not an FBX file");
  top_ = {.record = &list.child(""), .type = "Model", .name = "RootNode"};
  const std::string_view scene = list.form == Form::kText ? "Model::Scene" : std::string_view("Scene\0\1Model", 12);
  by_id_[{0, isOld() ? scene : ""}] = &top_;

  job_->unpack(list.children.size(), 2 * sizeof(Object));
  objects_.reserve(list.children.size());
  for (const Record& record : list.children) {
    Values values(record);
    const Value id = values.next();
    if (!id || id.isText() != isOld()) continue;
    Object& object = objects_.emplace_back(
        Object{.record = &record, .type = record.name, .name = plainName(isOld() ? id : values.next())});
    object.kind = values.next().text();
    object.properties = Properties(record, templateFor(object));
    if (object.type == "Texture") used_uv_sets_.insert(object.properties.text("UVSet"));
    if (!by_id_.try_emplace(idOf(id), &object).second) job_->skip("objects that have the id of another", 1);
  }
}

const Object* Document::find(const Value& id) const {
  const auto found = by_id_.find(idOf(id));
  return found == by_id_.end() ? nullptr : found->second;
}

void Document::readConnections() {
  std::set<std::tuple<const Object*, const Object*, std::string_view>> known;
  for (const Record& connection : root().child("Connections").children) {
    Values values(connection);
    const std::string_view kind = values.next().text();
    if (kind != "OO" && kind != "OP") continue;
    const Object* object = find(values.next());
    const auto owner = by_id_.find(idOf(values.next()));
    if (object == nullptr || owner == by_id_.end()) continue;
    const std::string_view property = kind == "OP" ? values.next().text() : "";
    // Polygons number their model's materials and textures, so one of those may be there twice.
    if (object->type == "Material" || object->type == "Texture" ||
        known.emplace(owner->second, object, property).second) {
      owner->second->links.push_back({.object = object, .property = property});
    }
  }
}

}  // namespace myr::import::fbx
