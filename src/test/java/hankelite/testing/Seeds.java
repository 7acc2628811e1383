package hankelite.testing;

import java.util.stream.LongStream;

/** Seeds for property tests, as {@code @MethodSource("hankelite.testing.Seeds#ten")}. */
public final class Seeds {
  private Seeds() {}

  public static LongStream three() {
    return LongStream.range(0, 3);
  }

  public static LongStream ten() {
    return LongStream.range(0, 10);
  }

  public static LongStream fifty() {
    return LongStream.range(0, 50);
  }
}
