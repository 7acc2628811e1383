package hankelite.internal.symbols.spectral;

/** Which substrings may join a basis, and in which direction they are read. */
enum BasisRule {
  /** Backwards from any position, up to a start marker. */
  PAST(false, false, true),
  /** Forwards from any position, up to an end marker. */
  FUTURE(true, false, true),
  /** Forwards from any position. */
  SUBSTRING(true, false, false),
  /** Forwards from the start. */
  PREFIX(true, true, false),
  /** Backwards from the end. */
  SUFFIX(false, true, false);

  /** What lies beyond the end of a reading. */
  static final int NOTHING = -1;

  private final boolean forwards;
  private final boolean anchored;
  private final boolean marked;

  BasisRule(boolean forwards, boolean anchored, boolean marked) {
    this.forwards = forwards;
    this.anchored = anchored;
    this.marked = marked;
  }

  int maxLength() {
    return anchored ? 64 : 12;
  }

  int firstPosition(int[] string) {
    return anchored && !forwards ? string.length : 0;
  }

  int lastPosition(int[] string) {
    return anchored && forwards ? 0 : string.length;
  }

  /** Returns the symbol met after reading {@code depth} of them from position t. */
  int symbol(int[] string, int t, int depth, int marker) {
    int at = forwards ? t + depth : t - 1 - depth;
    if (at >= 0 && at < string.length) {
      return string[at];
    }
    return marked && (at == -1 || at == string.length) ? marker : NOTHING;
  }
}
