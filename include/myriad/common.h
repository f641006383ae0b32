// What all of Myriad's C API shares.
//
// Lengths are metres, angles are radians, +Y is up, and text is UTF-8.
//
// A struct that starts with `struct_size` can grow in later releases. Zero it, then set that field to its sizeof,
// whether it is passed in or filled in. A field left at zero takes the default that its comment states.
// In an array of such structs, the first one's size is the stride.
//
// A function that can fail returns a MyrResult, and takes a MyrError last, which may be NULL.
#ifndef MYRIAD_COMMON_H
#define MYRIAD_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define MYR_API extern "C"
#else
#define MYR_API
#endif

/// In place of an index: there is none.
#define MYR_NONE 0xFFFFFFFFU

typedef enum MyrResult {
  MYR_SUCCESS = 0,
  MYR_ERROR_INVALID_ARGUMENT = 1,
  MYR_ERROR_STALE_ID = 2,       ///< What the id named is gone, or never was.
  MYR_ERROR_IO = 3,             ///< A file could not be opened, read or written.
  MYR_ERROR_BAD_DATA = 4,       ///< A file is truncated, corrupt or breaks the rules of its format.
  MYR_ERROR_UNSUPPORTED = 5,    ///< A file needs more than this release has, or a device has less than it needs.
  MYR_ERROR_OUT_OF_MEMORY = 6,  ///< Of the system, of the GPU, or within the renderer's limits.
  MYR_ERROR_DEVICE = 7,         ///< Vulkan failed, or the device was lost.
  MYR_ERROR_CANCELLED = 8,
  MYR_ERROR_INTERNAL = 9,
  MYR_RESULT_MAX_ENUM = 0x7FFFFFFF
} MyrResult;

/// Written only when a call fails.
typedef struct MyrError {
  MyrResult code;
  char message[1020];  ///< One line that names the file, if there is one, and the cause.
} MyrError;

/// Receives one line about something that was skipped, changed or has failed in the background.
typedef struct MyrLog {
  void (*write)(void* user, const char* message);  ///< May be NULL. The message lasts only for the call.
  void* user;
} MyrLog;

/// Takes a point p to `linear[0] * p.x + linear[1] * p.y + linear[2] * p.z + translation`. It may mirror and shear.
typedef struct MyrTransform {
  float linear[3][3];
  double translation[3];
} MyrTransform;

/// Takes a point p to the dot products of each row with (p, 1). It is for joints, which stay near their model.
typedef struct MyrAffine {
  float rows[3][4];
} MyrAffine;

/// The library's version, such as "0.1.0".
MYR_API const char* myrVersion(void);

#endif
