// What all of Myriad's C API shares. A program that keeps to these rules works with every later release.
//
// Units. Lengths are metres, angles are radians, and times are seconds unless their name ends in `_ms`. Space is
// right-handed, with +Y up. Text is UTF-8, and ends in a zero byte.
//
// Structs. One that starts with `struct_size` can grow in later releases. Zero it, then set that field to its sizeof,
// whether it is passed in or filled in, and set the others by name. A field left at zero takes the default that its
// comment states; where there is one and zero itself is wanted, give FLT_MIN. `reserved` must stay zero, as later
// fields take its place. In an array of such structs, the first one's size is the stride. Other structs never grow.
//
// Types. A bool is one byte, 0 or 1. An enum is four, and one that is handed out may gain values. No struct of
// Myriad's has padding that it does not name.
//
// Errors. A function that can fail returns a MyrResult, and takes a MyrError last, which may be NULL. Other pointers
// may be NULL only where a comment says so, gives a default, or their count is 0.
//
// Ownership. Nothing that is passed in is used after the call, unless its comment says so. A callback must return: it
// may neither throw nor jump out.
//
// Threads. Each function states its rule. "Any thread" allows any number of calls at once, on the same objects too.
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

/// Of these headers. The minor version rises when the API gains something.
#define MYR_VERSION_MAJOR 1
#define MYR_VERSION_MINOR 0
#define MYR_VERSION_PATCH 0

/// In place of an index: there is none.
#define MYR_NONE 0xFFFFFFFFU

typedef enum MyrResult {
  MYR_SUCCESS = 0,
  MYR_ERROR_INVALID_ARGUMENT = 1,
  MYR_ERROR_STALE_ID = 2,       ///< What the id named is gone, or never was.
  MYR_ERROR_IO = 3,             ///< A file could not be opened, read or written.
  MYR_ERROR_BAD_DATA = 4,       ///< A file is truncated, corrupt or breaks the rules of its format.
  MYR_ERROR_UNSUPPORTED = 5,    ///< A file or a struct needs a later release, or a device has less than this one needs.
  MYR_ERROR_OUT_OF_MEMORY = 6,  ///< Of the system, of the GPU, or within the renderer's limits.
  MYR_ERROR_DEVICE = 7,         ///< Vulkan failed, or the device was lost.
  MYR_ERROR_CANCELLED = 8,
  MYR_ERROR_INTERNAL = 9,
  MYR_RESULT_MAX_ENUM = 0x7FFFFFFF
} MyrResult;

/// Written only when a call fails.
typedef struct MyrError {
  MyrResult code;
  char message[1020];  ///< One line for people, which names the file, if there is one, and the cause.
} MyrError;

/// Receives one line about something that was skipped, changed or has failed in the background.
typedef struct MyrLog {
  void (*write)(void* user, const char* message);  ///< May be NULL. The message lasts only for the call.
  void* user;
} MyrLog;

/// Takes a point p to `linear[0] * p.x + linear[1] * p.y + linear[2] * p.z + translation`. It may mirror and shear.
typedef struct MyrTransform {
  float linear[3][3];
  uint32_t padding;  ///< Ignored.
  double translation[3];
} MyrTransform;

/// Takes a point p to the dot products of each row with (p, 1). It is for joints, which stay near their model.
typedef struct MyrAffine {
  float rows[3][4];
} MyrAffine;

/// The version of the library that is running, such as "1.0.0"; never freed. Any thread.
MYR_API const char* myrGetVersion(void);

#endif
