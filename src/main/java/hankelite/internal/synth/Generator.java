package hankelite.internal.synth;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import java.io.Serializable;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Rows of made-up data. A block depends only on its number, so any task can make any block. */
public interface Generator extends Serializable {
  int BLOCK = 1024;

  long rows();

  /** Returns about how many numbers a row has. */
  double width();

  /** Returns the rows of one block, whose first row is {@code from}. */
  List<Object[]> block(long from, int count, Random random);

  /** Returns all rows in order, spread over partitions of a few megabytes each. */
  default Partitioned<List<Object[]>> rows(Engine engine, long seed) {
    long blocks = (rows() + BLOCK - 1) / BLOCK;
    int partitions =
        (int) Math.min(blocks, (long) Math.min(10_000, 1 + (double) rows() * width() / 2e6));
    return engine
        .distribute(IntStream.range(0, partitions).boxed().toList())
        .transform(
            (partition, unused) ->
                Iterators.map(
                    LongStream.range(
                            blocks * partition / partitions, blocks * (partition + 1) / partitions)
                        .iterator(),
                    block ->
                        block(
                            block * BLOCK,
                            (int) Math.min(BLOCK, rows() - block * BLOCK),
                            new Random(Hashing.combine(Hashing.combine(1, seed), block)))));
  }
}
