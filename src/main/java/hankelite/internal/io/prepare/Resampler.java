package hankelite.internal.io.prepare;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.prepare.SpikeFilter.Judged;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Iterator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Turns the readings of one id and channel, in order of time, into cells: it drops spikes, merges
 * each interval's readings and holds the result over empty intervals.
 */
final class Resampler implements Iterators.Source<Row> {
  /** A cell has a number, a text or, if all its readings were spikes, neither. */
  static final StructType CELLS =
      StructType.fromDDL(
          "id string, slot long, place int, number double, text string, spikes long, repeats long,"
              + " merged long, filled long");

  private final Iterator<Judged> readings;
  private final String id;
  private final int place;
  private final Channel channel;
  private final int fill;
  private final long lastSlot;

  private @Nullable Judged ahead;
  private long slot;

  /** The latest value, and the last slot that it is held over. */
  private @Nullable Object value;

  private long heldUntil = Long.MIN_VALUE;

  /**
   * Starts on a series.
   *
   * @param readings at least one
   * @param place the channel's place among all
   * @param lastSlot the id's last interval
   */
  Resampler(Iterator<Judged> readings, int place, Channel channel, int fill, long lastSlot) {
    Judged first = readings.next();
    this.readings = readings;
    this.id = first.reading().id();
    this.place = place;
    this.channel = channel;
    this.fill = channel.aggregate().startsAtZero() ? 0 : fill;
    this.lastSlot = lastSlot;
    this.ahead = first;
  }

  @Override
  public @Nullable Row next() {
    if (slot < heldUntil) {
      slot++;
    } else if (ahead != null) {
      slot = ahead.reading().slot();
    } else {
      return null;
    }
    long spikes = 0;
    long repeats = 0;
    long kept = 0;
    // A decimal sum neither overflows nor makes 0.15000000000000002 of 0.1 and 0.2.
    BigDecimal sum = BigDecimal.ZERO;
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    Aggregate how = channel.aggregate();
    Reading latest = null;
    for (; ahead != null && ahead.reading().slot() == slot; ahead = following()) {
      Reading reading = ahead.reading();
      if (ahead.spike()) {
        spikes++;
        continue;
      }
      if (latest != null) {
        repeats += reading.isAtTimeOf(latest) ? 1 : 0;
        sum =
            how == Aggregate.MEAN || how == Aggregate.SUM
                ? sum.add(BigDecimal.valueOf(latest.number()))
                : sum;
      }
      least = Math.min(least, reading.number());
      most = Math.max(most, reading.number());
      latest = reading;
      kept++;
    }
    if (latest != null) {
      value =
          switch (how) {
            case MEAN -> mean(sum, latest.number(), kept);
            case SUM ->
                kept == 1
                    ? latest.number()
                    : sum.add(BigDecimal.valueOf(latest.number())).doubleValue();
            case MIN -> least;
            case MAX -> most;
            case COUNT -> (double) kept;
            case LAST -> channel.numeric() ? (Object) latest.number() : latest.text();
          };
      heldUntil = Math.min(lastSlot, slot + fill);
    }
    Object cell = slot <= heldUntil ? value : null;
    return RowFactory.create(
        id,
        slot,
        place,
        channel.numeric() ? cell : null,
        channel.numeric() ? null : cell,
        spikes,
        repeats,
        Math.max(0, kept - 1),
        kept == 0 && cell != null ? 1L : 0L);
  }

  private @Nullable Judged following() {
    return readings.hasNext() ? readings.next() : null;
  }

  private static double mean(BigDecimal sumOfEarlier, double last, long count) {
    return count == 1
        ? last
        : sumOfEarlier
            .add(BigDecimal.valueOf(last))
            .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
            .doubleValue();
  }
}
