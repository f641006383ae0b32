// What floats over the picture.
#pragma once

#include "viewer/session.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// Triangles, time and streaming, in one line; and the names of a split view's halves.
void drawStatus(const Session& session, const Area& picture);
/// A mark on the surface that was clicked, and what it is.
void drawPick(const Session& session, const Area& picture);
/// The outline of the ball that pushes plants. The scene must have a world, here and in the next.
void drawPusher(const Session& session, const Area& picture);
/// A mark where the last shot landed, its normal, and what it hit.
void drawShot(const Session& session, const Area& picture);
/// What the camera saw when the cut was frozen.
void drawFrozenCamera(const Session& session, const Area& picture);
/// The job under way, and the notices.
void drawMessages(Session& session, const Area& picture);
/// The mouse and the keys.
void drawHelp(const Area& picture);

}  // namespace app::viewer
