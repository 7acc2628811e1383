package hankelite.internal.series.window;

import static java.util.Objects.requireNonNull;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Iterators;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.Encoding;
import hankelite.internal.hankel.sums.LagPass;
import hankelite.internal.hankel.sums.LagSums;
import hankelite.internal.hankel.sums.MomentPass;
import hankelite.internal.hankel.sums.MomentTable;
import hankelite.internal.hankel.sums.Scatter;
import hankelite.internal.linalg.Matrix;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Records;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.series.steps.Coverage;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.SeriesLayout;
import hankelite.internal.series.steps.Standardization;
import hankelite.internal.series.steps.Windowing;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * All that a fit needs to know about the windows of a series.
 *
 * @param code the encoding of {@code moments}, which is invertible
 * @param lags the sums for linear models, in the features' own units
 * @param moments the sums for 2-RNNs, of one window that may be shorter than that of the lags
 */
public record SeriesStatistics(
    SeriesCode code, LagSums lags, MomentTable moments, Map<String, Long> counts, Ranges ranges)
    implements Serializable {

  public static final String USED = "rows used";

  /** Sums the windows of ordered rows in one pass; a {@code momentWindow} of 0 sums only lags. */
  public static SeriesStatistics of(
      Records records, Coverage coverage, Windowing windowing, int momentWindow) {
    SeriesLayout layout = SeriesLayout.of(records);
    var code =
        new SeriesCode(
            layout, Standardization.invertible(layout, coverage.features()), records.medianStep());
    SeriesStatistics sums =
        records.withContext().fold("summing windows", new Pass(code, windowing, momentWindow));
    Map<String, Long> used = Map.of(USED, coverage.windows(windowing.window()));
    return new SeriesStatistics(
        code,
        sums.lags,
        sums.moments,
        Coverage.sum(coverage.counts(), used),
        records.values(windowing.interval(), 0).ranges());
  }

  /** Returns the code that the summed windows themselves give, whatever batches they came in. */
  public SeriesCode finalCode() {
    return new SeriesCode(
        code.layout(), Standardization.of(code.layout(), lags.newestStep()), code.step());
  }

  /** Returns the lags under a code of the same layout. */
  public LagSums lagsIn(SeriesCode target) {
    Encoding encoding = target.encoding();
    return lags.mapped(
        encoding.offset(),
        encoding.map(),
        new double[lags.width()],
        code.layout().outputFeatures());
  }

  /** Returns the moments under a code whose layout has at least these levels. */
  public MomentTable momentsIn(SeriesCode target) {
    Matrix embedding = code.layout().embeddingIn(target.layout());
    Matrix conversion =
        code.encoding()
            .conversionTo(target.encoding(), embedding.row(0), withoutFirstRow(embedding));
    var scale = new double[code.outputSize()];
    var shift = new double[code.outputSize()];
    Arrays.setAll(scale, o -> conversion.get(code.outputComponent(o), target.outputComponent(o)));
    Arrays.setAll(shift, o -> conversion.get(0, target.outputComponent(o)));
    return moments.map(part -> part.withInputs(conversion).withOutputs(scale, shift));
  }

  /** Adds statistics of the same columns and window, whose scaling and levels may differ. */
  public SeriesStatistics merge(SeriesStatistics other) {
    SeriesLayout layout = code.layout().union(other.code.layout());
    LagSums both = lagsIn(layout).merge(other.lagsIn(layout));
    var target =
        new SeriesCode(
            layout,
            Standardization.invertible(layout, both.newestStep()),
            Math.max(code.step(), other.code.step()));
    return new SeriesStatistics(
        target,
        both,
        momentsIn(target).merge(other.momentsIn(target)),
        Coverage.sum(counts, other.counts),
        ranges.union(other.ranges));
  }

  public SeriesStatistics weighted(double weight) {
    return new SeriesStatistics(
        code, lags.weighted(weight), moments.map(part -> part.weighted(weight)), counts, ranges);
  }

  /** Returns the sums with every window held out, or with none. */
  public SeriesStatistics onOneSide(boolean heldOut) {
    return new SeriesStatistics(
        code,
        heldOut ? lags.with(Scatter.EMPTY, lags.all()) : lags.with(lags.all(), Scatter.EMPTY),
        heldOut
            ? new MomentTable(new TreeMap<>(), moments.all())
            : new MomentTable(moments.all(), new TreeMap<>()),
        counts,
        ranges);
  }

  private LagSums lagsIn(SeriesLayout wider) {
    Matrix embedding = code.layout().embeddingIn(wider);
    return lags.mapped(
        new double[lags.width()],
        withoutFirstRow(embedding),
        embedding.row(0),
        code.layout().outputFeatures());
  }

  private static Matrix withoutFirstRow(Matrix matrix) {
    return matrix.block(1, matrix.rows(), 0, matrix.columns());
  }

  /** The pass over blocks. Its results all have one code, so they simply add. */
  record Pass(SeriesCode code, Windowing windowing, int momentWindow)
      implements Fold<RowBlock, SeriesStatistics> {
    @Override
    public SeriesStatistics over(Iterator<RowBlock> blocks) {
      SeriesCode raw = SeriesCode.raw(code.layout(), code.step());
      var lags = new AtomicReference<>(noLags());
      Iterator<Batch> encoded =
          Iterators.flatMap(
              blocks,
              block -> {
                windowing
                    .batches(new EncodedRows(block, raw), windowing.window())
                    .forEachRemaining(batch -> lags.updateAndGet(sums -> sums.plus(batch)));
                return momentWindow == 0
                    ? Collections.emptyIterator()
                    : windowing.batches(new EncodedRows(block, code), momentWindow);
              });
      MomentTable moments = momentPass().over(encoded);
      return new SeriesStatistics(
          code, requireNonNull(lags.get()), moments, Map.of(), Ranges.UNKNOWN);
    }

    private LagSums noLags() {
      return LagSums.empty(code.outputSize(), code.layout().size(), windowing.window());
    }

    private MomentPass momentPass() {
      return new MomentPass(code.inputSize(), code.outputSize(), Set.of(momentWindow));
    }

    @Override
    public SeriesStatistics merge(SeriesStatistics a, SeriesStatistics b) {
      return new SeriesStatistics(
          code, a.lags.merge(b.lags), a.moments.merge(b.moments), Map.of(), Ranges.UNKNOWN);
    }

    @Override
    public long resultBytes() {
      return momentPass().resultBytes() + new LagPass(noLags()).resultBytes();
    }
  }
}
