package hankelite.internal.io.prepare;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * Turns the readings of one id and channel, in order of time, into a cell for each interval: it
 * drops spikes, merges each interval's values and holds the result over empty intervals.
 */
final class Accumulator {
  final ChannelTally tally = new ChannelTally();

  private final ValueColumn channel;
  private final int fill;
  private final long[] spikes;
  private long seen;

  /** The values of the open interval. */
  private long count;

  private @Nullable Reading latest;
  private double extreme;

  /** A decimal sum neither overflows nor makes 0.15000000000000002 of 0.1 and 0.2. */
  private BigDecimal sumOfEarlier = BigDecimal.ZERO;

  private @Nullable Object held;
  private long emptyIntervals;

  /** Takes the places of the spikes among the channel's values, in order. */
  Accumulator(ValueColumn channel, int fill, long[] spikes) {
    this.channel = channel;
    this.fill = fill;
    this.spikes = spikes;
  }

  void add(Reading reading) {
    if (channel.readsNumbers() ? !reading.isNumber() : reading.text() == null) {
      return;
    }
    if (tally.spikes < spikes.length && spikes[(int) tally.spikes] == seen++) {
      tally.spikes++;
      return;
    }
    if (latest == null) {
      extreme = reading.number();
    } else {
      tally.repeats += reading.time().equals(latest.time()) ? 1 : 0;
      switch (channel.aggregate()) {
        case MEAN, SUM -> sumOfEarlier = sumUpTo(latest);
        case MIN -> extreme = Math.min(extreme, reading.number());
        case MAX -> extreme = Math.max(extreme, reading.number());
        case LAST, COUNT -> {}
      }
    }
    latest = reading;
    count++;
  }

  /** Ends the open interval, and returns its cell. */
  @Nullable Object close() {
    if (latest == null) {
      Object cell = cellOfEmptyInterval();
      tally.filled += cell == null ? 0 : 1;
      return cell;
    }
    held = combined(latest);
    tally.measured++;
    emptyIntervals = 0;
    latest = null;
    count = 0;
    sumOfEarlier = BigDecimal.ZERO;
    return held;
  }

  private @Nullable Object cellOfEmptyInterval() {
    return switch (channel.aggregate()) {
      case COUNT -> (Object) 0L;
      case SUM -> (Object) 0.0;
      default -> emptyIntervals++ < fill ? held : null;
    };
  }

  private @Nullable Object combined(Reading last) {
    return switch (channel.aggregate()) {
      case MEAN ->
          count == 1
              ? last.number()
              : sumUpTo(last)
                  .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                  .doubleValue();
      case SUM -> count == 1 ? last.number() : sumUpTo(last).doubleValue();
      case MIN, MAX -> extreme;
      case COUNT -> (Object) count;
      case LAST -> channel.numeric() ? (Object) last.number() : last.text();
    };
  }

  private BigDecimal sumUpTo(Reading last) {
    return sumOfEarlier.add(BigDecimal.valueOf(last.number()));
  }
}
