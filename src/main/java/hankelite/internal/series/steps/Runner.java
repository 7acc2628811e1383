package hankelite.internal.series.steps;

/** Runs a model along consecutive blocks. Each family of model has one. Not thread-safe. */
public interface Runner {
  /** Which predictions stand in for measured outputs. */
  enum Mode {
    ONE_STEP,
    /** Those of the rows at a record's end whose outputs are blank; a block must hold them all. */
    FORECAST,
    /** All of them, so that only a record's first measured outputs are read. */
    SIMULATE
  }

  /** Predicts a block's own rows. Its context must be the end of the block before, if any. */
  Run next(EncodedRows measured);
}
