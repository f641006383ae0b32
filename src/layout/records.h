// What an instance has besides its mesh and its place. Paint, species and lists of pieces share one buffer: an array of
// 96-byte records, where record 0 is none.
#ifndef MYRIAD_LAYOUT_RECORDS_H
#define MYRIAD_LAYOUT_RECORDS_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kRecordWords = 24U;
MYR_CONST uint kRecordBytes = 4U * kRecordWords;
MYR_CONST uint kRecordBits = 24U;
MYR_CONST uint kNoRecord = 0U;

struct Extras {
  uint material_override;  // its PaintJob : 24, the host's material shader or 0 : 8
  uint rig;
  uint foliage;  // its Species; or, with kPiecesMark, its Pieces
  uint user_data;
};

MYR_CONST uint kPiecesMark = 1U << kRecordBits;

MYR_FUNCTION uint paintJobOf(Extras extras) { return bitField(extras.material_override, 0U, kRecordBits); }
MYR_FUNCTION uint hostShaderOf(Extras extras) { return extras.material_override >> kRecordBits; }
MYR_FUNCTION uint speciesOf(Extras extras) { return extras.foliage < kPiecesMark ? extras.foliage : kNoRecord; }
MYR_FUNCTION uint piecesOf(Extras extras) {
  return extras.foliage < kPiecesMark ? kNoRecord : extras.foliage - kPiecesMark;
}

// Pieces are a run of records: the least and the greatest corner of a box around those that show, in grid steps, and
// from this word on, a bit for each of the mesh's bones, which is set if it is hidden.
MYR_CONST uint kHiddenPiecesOffset = 6U;

MYR_LAYOUT_END
#endif
