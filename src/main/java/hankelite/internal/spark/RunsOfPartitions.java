package hankelite.internal.spark;

import hankelite.internal.exec.Iterators;
import java.util.Arrays;
import java.util.Map;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;

/**
 * An RDD in which each partition is followed by some of the next. Its task reads them in turn, as
 * after {@code coalesce}, whose own grouping needs collections that differ between Scala versions.
 */
@SuppressWarnings("deprecation") // JavaConverters is what Scala 2.12 and 2.13 share.
final class RunsOfPartitions<T> extends RDD<T> {
  private static final long serialVersionUID = 1;

  private final JavaRDD<T> parent;
  private final transient Map<Integer, Integer> lasts;

  @SuppressWarnings("ArrayRecordComponent") // Compared by its index.
  private record Run(int index, Partition[] parts) implements Partition {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Run run && run.index == index;
    }

    @Override
    public int hashCode() {
      return index;
    }
  }

  RunsOfPartitions(JavaRDD<T> parent, Map<Integer, Integer> lasts) {
    super(parent.rdd(), parent.classTag());
    this.parent = parent;
    this.lasts = lasts;
  }

  @Override
  public Partition[] getPartitions() {
    Partition[] parts = parent.rdd().partitions();
    var runs = new Partition[parts.length];
    Arrays.setAll(
        runs, i -> new Run(i, Arrays.copyOfRange(parts, i, lasts.getOrDefault(i, i) + 1)));
    return runs;
  }

  @Override
  public scala.collection.Iterator<T> compute(Partition run, TaskContext context) {
    return JavaConverters.asScalaIterator(
        Iterators.flatMap(
            Arrays.asList(((Run) run).parts).iterator(), part -> parent.iterator(part, context)));
  }
}
