#pragma once

#include <map>
#include <set>
#include <span>

#include "import/fbx/array.h"
#include "import/fbx/objects.h"
#include "import/fbx/parser.h"

namespace myr::import::fbx {

/// The program that wrote a file, where it matters: they mean different things by the same records.
enum class Tool : std::uint8_t {
  kOther,
  kBlender,
  kMaya,
  kMax,
  kNameless,  ///< It uses Autodesk's SDK and gives no name, as ZBrush does.
};

/// A job's FBX file: its objects, and the settings that hold for all of them.
class Document {
 public:
  /// `job` must outlive this.
  explicit Document(ImportJob& job);
  Document(Document&&) = delete;

  [[nodiscard]] ImportJob& job() const { return *job_; }
  [[nodiscard]] const Record& root() const { return file_.root; }
  [[nodiscard]] std::uint32_t version() const { return file_.version; }
  /// Version 6 knows objects by name, and keeps a model's geometry, lens or lamp in the model itself.
  [[nodiscard]] bool isOld() const { return file_.version < 7000; }
  [[nodiscard]] Tool tool() const { return tool_; }

  [[nodiscard]] std::span<const Object> objects() const { return objects_; }
  /// The model that the whole scene hangs from.
  [[nodiscard]] const Object& top() const { return top_; }
  /// Null if no object has that id.
  [[nodiscard]] const Object* find(const Value& id) const;

  /// Whether any texture lies on a set of UVs of that name.
  [[nodiscard]] bool usesUvSet(std::string_view name) const { return used_uv_sets_.contains(name); }

  /// Metres in the file's unit. Every length is multiplied by it as it is read.
  [[nodiscard]] double unit() const { return unit_; }
  /// Turns the file's axes to ours. It mirrors if they are left-handed.
  [[nodiscard]] glm::dmat3 axes() const;
  [[nodiscard]] double seconds(double ticks) const { return ticks / ticks_a_second_; }
  [[nodiscard]] double frameSeconds() const { return frame_seconds_; }

  /// Counts the search of a record's children toward the job's limit, as a few bytes can name it any number of times.
  void chargeFor(const Record& record) const { job_->unpack(record.children.size(), sizeof(Link)); }

  template <typename T>
  [[nodiscard]] std::vector<T> array(const Record& record) const {
    return readArray<T>(*job_, record);
  }

 private:
  using Id = std::pair<std::int64_t, std::string_view>;

  [[nodiscard]] Id idOf(const Value& value) const;
  void readSettings();
  void readTemplates();
  void readObjects();
  void readConnections();
  [[nodiscard]] const Properties* templateFor(const Object& object) const;

  ImportJob* job_;
  Bytes bytes_;
  ParsedFile file_;
  Properties settings_;
  Tool tool_ = Tool::kOther;
  double unit_ = 0.0;
  double ticks_a_second_ = 0.0;
  double frame_seconds_ = 0.0;
  std::map<std::pair<std::string_view, std::string>, Properties> templates_;  ///< By type and class.
  std::vector<Object> objects_;
  std::map<Id, Object*> by_id_;
  std::set<std::string_view> used_uv_sets_;
  Object top_;
};

}  // namespace myr::import::fbx
