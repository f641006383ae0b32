// Environments from files. Like builder.h, this is part of the builder's library.
#ifndef MYRIAD_ENVIRONMENT_FILE_H
#define MYRIAD_ENVIRONMENT_FILE_H

#include <myriad/lights.h>

/// Decodes a Radiance (.hdr) or an OpenEXR file of up to 16384 by 8192, whatever it is called, for
/// myrCreateEnvironment. The caller owns the texels, and ends them with myrFreeEnvironment. Any thread.
MYR_API MyrResult myrImportEnvironment(const char* path, MyrEnvironmentDesc* desc, MyrError* error);
/// Frees the texels that myrImportEnvironment filled in. NULL is allowed. Any thread, once no other call is using them.
MYR_API void myrFreeEnvironment(MyrEnvironmentDesc* desc);

#endif
