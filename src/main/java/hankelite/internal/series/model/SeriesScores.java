package hankelite.internal.series.model;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.quality.NormalScores;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.series.steps.Restarts;
import java.util.Iterator;

/** Takes a {@link RowRunner} over ordered rows, so that no partitioning changes a score. */
public final class SeriesScores {
  /** The columns of a scored block. A row may have no score (NaN) and no cause (−1). */
  public static final int SCORE = 0;

  public static final int ALARM = 1;
  public static final int CAUSE = 2;
  public static final int ORDINAL = 3;

  private SeriesScores() {}

  /** Orders rows, with the context that the scores need. It serves predictions too. */
  public static Records order(FittedSeries model, Partitioned<RowBlock> rows) {
    return Records.of(rows, model.columns(), model.lookBack() + Restarts.LOOK_BACK);
  }

  /** Returns the rows that {@link #order} gave, in that order, with their scores as numbers. */
  public static Partitioned<RowBlock> of(FittedSeries model, Records records, double falseAlarms) {
    return records
        .withContext()
        .transform(
            (partition, blocks) ->
                Iterators.map(blocks, new Scoring(new RowRunner(model, falseAlarms))::next));
  }

  /** One partition's run. Only its first block's context is new to the runner. */
  private static final class Scoring {
    private final RowRunner runner;
    private boolean begun;

    Scoring(RowRunner runner) {
      this.runner = runner;
    }

    RowBlock next(RowBlock rows) {
      var numbers = new double[rows.numbers().length];
      var levels = new String[rows.levels().length];
      var scored = new double[ORDINAL + 1][rows.size() - rows.firstOwn()];
      for (int row = begun ? rows.firstOwn() : 0; row < rows.size(); row++) {
        if (!begun || rows.ordinals()[row] == 0) {
          runner.restart(rows.ordinals()[row]);
          begun = true;
        }
        for (int c = 0; c < numbers.length; c++) {
          numbers[c] = rows.numbers()[c][row];
        }
        for (int c = 0; c < levels.length; c++) {
          levels[c] = rows.levels()[c][row];
        }
        runner.next(rows.time(row), rows.remainder(row), numbers, levels);
        int own = row - rows.firstOwn();
        if (own >= 0) {
          scored[SCORE][own] = runner.score();
          scored[ALARM][own] = runner.alarm() ? 1 : 0;
          scored[CAUSE][own] = runner.cause();
          scored[ORDINAL][own] = (double) rows.ordinals()[row];
        }
      }
      return rows.own().withNumbers(scored);
    }
  }

  /** Sums up the scores of blocks of normal rows. */
  public record NormalPass() implements Fold<RowBlock, NormalScores> {
    @Override
    public NormalScores over(Iterator<RowBlock> blocks) {
      var normal = new NormalScores();
      blocks.forEachRemaining(
          block -> {
            for (double score : block.numbers()[SCORE]) {
              normal.add(score, 1);
            }
          });
      return normal;
    }

    @Override
    public NormalScores merge(NormalScores earlier, NormalScores later) {
      return earlier.merge(later);
    }

    @Override
    public long resultBytes() {
      return NormalScores.BYTES;
    }
  }
}
