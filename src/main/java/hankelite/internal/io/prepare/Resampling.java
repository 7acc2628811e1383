package hankelite.internal.io.prepare;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.col;

import hankelite.internal.exec.Iterators;
import hankelite.internal.io.prepare.SpikeFilter.Judged;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the readings by series, and runs a {@link Resampler} on each. One order of the readings,
 * whatever the partitions, gives one result.
 */
final class Resampling implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Channel> channels;
  private final Map<String, Integer> places = new HashMap<>();
  private final int fill;
  private final boolean dropSpikes;

  Resampling(List<Channel> channels, Recipe recipe) {
    this.channels = channels;
    this.fill = recipe.fill();
    this.dropSpikes = recipe.dropSpikes();
    channels.forEach(channel -> places.put(channel.name(), places.size()));
  }

  /** Returns the {@link Resampler#CELLS}. */
  Dataset<Row> cells(Dataset<Row> readings, Spans spans, int partitions, boolean newestFirst) {
    JavaRDD<Row> cells =
        readings
            .where(col("text").isNotNull())
            .join(spans.ofIds(), "id")
            .repartition(partitions, col("id"), col("channel"))
            .sortWithinPartitions(
                col("id"),
                col("channel"),
                col("slot"),
                col("time"),
                col("remainder"),
                newestFirst ? col("position").desc() : col("position"))
            .javaRDD()
            .filter(this::isUsed)
            .mapPartitions(
                rows -> {
                  var sorted = new SortedRows(rows);
                  return Iterators.flatMap(Iterators.from(() -> nextSeries(sorted)), same -> same);
                });
    return readings.sparkSession().createDataFrame(cells, Resampler.CELLS);
  }

  private boolean isUsed(Row row) {
    Reading reading = Reading.of(row);
    return !Double.isNaN(reading.number()) || !channels.get(place(reading)).readsNumbers();
  }

  private int place(Reading reading) {
    return requireNonNull(places.get(reading.channel()));
  }

  private @Nullable Iterator<Row> nextSeries(SortedRows rows) {
    Row head = rows.ahead;
    if (head == null) {
      return null;
    }
    Reading first = Reading.of(head);
    int place = place(first);
    Channel channel = channels.get(place);
    Iterator<Reading> readings = Iterators.from(() -> rows.nextLike(first));
    Iterator<Judged> judged =
        dropSpikes && channel.readsNumbers()
            ? Iterators.from(new SpikeFilter(readings))
            : Iterators.map(readings, reading -> new Judged(reading, false));
    return Iterators.from(
        new Resampler(judged, place, channel, fill, head.getLong(head.fieldIndex("last"))));
  }

  /** A partition's rows, which are taken one series after another. */
  private static final class SortedRows {
    private final Iterator<Row> rows;
    private @Nullable Row ahead;

    SortedRows(Iterator<Row> rows) {
      this.rows = rows;
      ahead = rows.hasNext() ? rows.next() : null;
    }

    @Nullable Reading nextLike(Reading first) {
      Reading next = ahead == null ? null : Reading.of(ahead);
      if (next == null
          || !next.id().equals(first.id())
          || !next.channel().equals(first.channel())) {
        return null;
      }
      ahead = rows.hasNext() ? rows.next() : null;
      return next;
    }
  }
}
