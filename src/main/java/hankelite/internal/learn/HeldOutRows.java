package hankelite.internal.learn;

import hankelite.internal.series.Stretch;

/** Rows on the driver, with the mark of those that no candidate was fitted to. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record HeldOutRows(Stretch rows, boolean[] heldOut) {}
