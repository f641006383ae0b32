// Destruction: one instance of a mesh that is made of pieces can lose them, with no effect on any other.
// MyrMeshInfo says which meshes are. A piece's number is the joint that its vertices name.
//
// The first change makes the renderer compile shaders, within that call. The instance must not be bound to a pose.
#ifndef MYRIAD_PIECES_H
#define MYRIAD_PIECES_H

#include <myriad/renderer.h>

/// A hidden piece is not drawn, casts no shadow, and stops no ray. Any thread; queued.
MYR_API MyrResult myrSetPieceHidden(MyrRenderer* renderer, MyrInstanceId instance, uint32_t piece, bool hidden,
                                    MyrError* error);

/// Hides a piece, and adds an instance of the same mesh that shows only that one, with the same options, values and
/// paint. Move it and remove it as any other. Given the transform of the first, it starts where the piece was. NULL is
/// the identity. Any thread; queued.
MYR_API MyrResult myrDetachPiece(MyrRenderer* renderer, MyrInstanceId instance, uint32_t piece,
                                 const MyrTransform* world_from_mesh, MyrInstanceId* detached, MyrError* error);

#endif
