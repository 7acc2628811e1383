package hankelite.internal.exec;

/**
 * The 64-bit hashes that decide what is held out. Stored statistics depend on them, so they must
 * never change.
 */
public final class Hashing {
  private Hashing() {}

  /** Folds a value into a hash, with the SplitMix64 finalizer. */
  public static long combine(long hash, long value) {
    long z = (hash ^ value) + 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }

  /** Spreads hashes evenly over [0, 1), so that those below a share are that share of all. */
  public static double fraction(long hash) {
    return (hash >>> 11) * 0x1p-53;
  }

  public static long of(CharSequence text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = combine(hash, text.charAt(i));
    }
    return hash;
  }
}
