// The last levels of a mesh whose own would cost far more than their pixels. A **proxy** stands for a whole mesh as it
// is seen from outside, and keeps neither its topology nor its insides.
#pragma once

#include <vector>

#include "builder/attempt_gauge.h"
#include "builder/proxy/budget.h"

namespace myr::builder::proxy {

struct ProxyJob {
  const Patch* source = nullptr;  ///< A fine level of a mesh that is rigid, or of loose pieces.
  const Patch* start = nullptr;   ///< The level that the first proxy takes over from.
  std::size_t drawn = 0;          ///< The triangles of that, with its skirts.
  float least_error = 0.0F;       ///< No less than that level's.
  const Budget* budget = nullptr;
  const MeshTraits* mesh = nullptr;
  const AttemptGauge* gauge = nullptr;
};

/// From the finest. Each fits a group, and the last is one cluster. There are none if no such chain is found.
std::vector<Attempt> makeProxies(const ProxyJob& job);

}  // namespace myr::builder::proxy
