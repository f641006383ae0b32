// A reader fills the job's source as the file has it. Indices must be in range; all else is left to cleanMesh.
#pragma once

#include "import/job.h"

namespace myr::import {

void readFbx(ImportJob& job);
void readGltf(ImportJob& job);
void readObj(ImportJob& job);
void readPly(ImportJob& job);
void readStl(ImportJob& job);

}  // namespace myr::import
