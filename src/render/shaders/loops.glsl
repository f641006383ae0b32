#ifndef MYRIAD_LOOPS_GLSL
#define MYRIAD_LOOPS_GLSL

// Lavapipe runs the body of a loop once more after its last thread has left, and still makes the reads that all threads
// share. So an index that such a read follows goes through this, and what it finds is still a real record.
uint keptBelow(uint index, uint count) { return min(index, max(count, 1U) - 1U); }

#endif
