#pragma once

#include "binding/static_class.h"
#include "scene/livery.h"
#include "scene/query.h"

namespace myr::godot {

/// MyriadServer, the class that the add-on's scripts call. A method that fails gives its message, as a String.
class Server {
 public:
  Server();

 private:
  void bindAssets();
  void bindLayouts();
  void bindFrames();
  void bindModels();
  void bindLiveries();
  void bindWorld();

  void bind(const char* name, auto function) { class_.bind(name, std::function(function)); }

  Table<const Asset> assets_;
  Table<const Layout> layouts_;
  Scene scene_;
  Table<Livery> liveries_;
  Table<Query> queries_;
  StaticClass class_{"MyriadServer"};
};

}  // namespace myr::godot
