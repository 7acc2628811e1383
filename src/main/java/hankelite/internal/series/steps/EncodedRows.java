package hankelite.internal.series.steps;

import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.rows.RowBlock;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/* * A view of a numbered block as the steps that a model reads. The step at row t is the constant and the inputs of row t, and
 * the past columns and outputs of row t − horizon.
 */
public final class EncodedRows {
  private final RowBlock block;
  private final SeriesCode code;
  private final int horizon;
  private final int firstLagged;

  /** {@code [component][row]}, each in its own row, not yet shifted by the horizon. */
  public final double[][] components;

  /** For each row, how many rows up to it follow each other with no gap or change of record. */
  private final int[] unbroken;

  public EncodedRows(RowBlock block, SeriesCode code) {
    this(block, code, code.encoding().encode(code.layout().expand(block), block.size()));
  }

  private EncodedRows(RowBlock block, SeriesCode code, double[][] components) {
    this.block = block;
    this.code = code;
    this.components = components;
    horizon = code.horizon();
    firstLagged = 1 + code.layout().current();
    unbroken = new int[size()];
    for (int row = 0; row < unbroken.length; row++) {
      unbroken[row] =
          continuesRecord(row) && !code.isGap(timeStep(row)) ? unbroken[row - 1] + 1 : 1;
    }
  }

  /** Returns a view whose outputs can be overwritten without touching these. */
  public EncodedRows withOwnOutputs() {
    double[][] copy = components.clone();
    for (int c = code.outputComponent(0); c < copy.length; c++) {
      copy[c] = copy[c].clone();
    }
    return new EncodedRows(block, code, copy);
  }

  /** Returns the same rows with every input and past column further from its mean. */
  public EncodedRows driven(double gain) {
    double[][] copy = components.clone();
    for (int c = 1; c < code.outputComponent(0); c++) {
      copy[c] = Vectors.scaled(copy[c], gain);
    }
    return new EncodedRows(block, code, copy);
  }

  /** Returns a range of rows, as if the data began there. */
  public EncodedRows slice(int from, int to) {
    return select(IntStream.range(from, to).toArray());
  }

  /** Returns the rows as a record of their own, whose outputs are blank after the first few. */
  public EncodedRows measuredUntil(int count) {
    double[][] numbers = block.numbers().clone();
    for (int c = numbers.length - code.outputSize(); c < numbers.length; c++) {
      numbers[c] = numbers[c].clone();
      Arrays.fill(numbers[c], count, size(), Double.NaN);
    }
    return new EncodedRows(block.withOtherNumbers(numbers).numbered(0, 0), code);
  }

  /** Returns some rows. Runs and windows break wherever they do not follow each other. */
  public EncodedRows select(int[] rows) {
    return new EncodedRows(block.select(rows), code, Batch.select(components, rows));
  }

  /** Returns the free rows of some runs, each after so many rows that start it. */
  public EncodedRows select(List<RunRange> spans, int startRows) {
    return select(spans.stream().flatMapToInt(span -> span.rows(startRows)).toArray());
  }

  public RowBlock block() {
    return block;
  }

  public SeriesCode code() {
    return code;
  }

  public int size() {
    return block.size();
  }

  public boolean continuesRecord(int row) {
    return row > 0
        && block.ordinals()[row] == block.ordinals()[row - 1] + 1
        && block.id(row).equals(block.id(row - 1));
  }

  double timeStep(int row) {
    return block.since(row, block, row - 1);
  }

  /** Says whether a row follows the one before, in the same record and with no gap. */
  public boolean followsOn(int row) {
    return unbroken[row] > 1;
  }

  /** Returns how many inputs a row has, phases and levels included. */
  public int inputs() {
    return firstLagged - 1;
  }

  /** Returns one of a row's own encoded inputs, NaN if it is missing. */
  public double input(int input, int row) {
    return components[1 + input][row];
  }

  public boolean hasInputs(int row) {
    for (int c = 1; c < firstLagged; c++) {
      if (Double.isNaN(components[c][row])) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the step at a row has all its values. */
  public boolean hasStep(int row) {
    boolean whole = unbroken[row] > horizon;
    for (int c = 1; whole && c < components.length; c++) {
      whole = !Double.isNaN(value(c, row));
    }
    return whole;
  }

  /** Returns why the step at a row lacks values. */
  BlankRows.Cause fault(int row) {
    if (unbroken[row] <= horizon) {
      return block.ordinals()[row] < unbroken[row] ? BlankRows.Cause.START : BlankRows.Cause.GAP;
    }
    int component = 1;
    while (!Double.isNaN(value(component, row))) {
      component++;
    }
    String column = code.layout().columnOf(component - 1);
    int category = code.layout().columns().categories().indexOf(column);
    boolean unseen =
        category >= 0 && !block.levels()[category][sourceRow(component, row)].isEmpty();
    return new BlankRows.Cause(
        unseen ? BlankRows.Kind.UNSEEN_LEVEL : BlankRows.Kind.MISSING, column);
  }

  /** Returns the row that a component of the step at a row comes from. */
  private int sourceRow(int component, int row) {
    return component < firstLagged ? row : row - horizon;
  }

  /** Returns one component of the step at a row. */
  public double value(int component, int row) {
    return components[component][sourceRow(component, row)];
  }

  /** Returns the same, as if every row before {@code start} were that row, and a blank the mean. */
  public double valueFrom(int start, int component, int row) {
    double value = components[component][Math.max(start, sourceRow(component, row))];
    return Double.isNaN(value) ? 0 : value;
  }

  /**
   * Returns the row at which the run through a row began, given that of the row before; −1 if there
   * is none. A run needs every input. It begins with its record, or else at a measured row.
   */
  public int startOfRun(int row, int before) {
    for (int c = 1; c < code.outputComponent(0); c++) {
      if (Double.isNaN(components[c][row])) {
        return -1;
      }
    }
    if (before >= 0 && followsOn(row)) {
      return before;
    }
    return block.ordinals()[row] == 0 || hasAnyOutput(row) ? row : -1;
  }

  public boolean hasAnyOutput(int row) {
    for (int o = 0; o < code.outputSize(); o++) {
      if (!Double.isNaN(output(o, row))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the own rows whose predictions a mode feeds back. */
  public boolean[] rowsToFeed(Runner.Mode mode) {
    var fed = new boolean[size()];
    for (int row = fed.length - 1; mode != Runner.Mode.ONE_STEP && row >= block.firstOwn(); row--) {
      boolean last = row == fed.length - 1 || !continuesRecord(row + 1);
      fed[row] = mode == Runner.Mode.SIMULATE || (!hasOutputs(row) && (last || fed[row + 1]));
    }
    return fed;
  }

  /** Copies one component of the steps at {@code count} rows, from {@code row} on. */
  public void copyValues(int component, int row, double[] target, int count) {
    System.arraycopy(components[component], sourceRow(component, row), target, 0, count);
  }

  /** Returns a row's own encoded output, NaN if it is missing. */
  public double output(int output, int row) {
    return components[code.outputComponent(output)][row];
  }

  public boolean hasOutputs(int row) {
    return !block.lacksOutput(row, code.outputSize());
  }

  /** Returns, for each row, the longest window that ends there. */
  public int[] reach() {
    var reach = new int[size()];
    for (int row = 1; row < reach.length; row++) {
      reach[row] = hasStep(row) ? reach[row - 1] + 1 : 0;
    }
    return reach;
  }

  /** Returns the rows with outputs at which a whole window ends. */
  public IntStream windowEnds(int window) {
    int[] reach = reach();
    return IntStream.range(0, size()).filter(row -> reach[row] >= window && hasOutputs(row));
  }

  /** Returns the windows that end at some rows, with those rows' outputs. */
  public Batch windows(int[] ends, int window, boolean heldOut) {
    var steps = new double[window][components.length][];
    double[] ones = Vectors.filled(ends.length, 1);
    for (int t = 0; t < window; t++) {
      for (int c = 0; c < components.length; c++) {
        steps[t][c] =
            c == 0 ? ones : gather(c, ends, window - 1 - t + (c < firstLagged ? 0 : horizon));
      }
    }
    var outputs = new double[code.outputSize()][];
    Arrays.setAll(outputs, o -> gather(code.outputComponent(o), ends, 0));
    return Batch.of(steps, outputs, heldOut);
  }

  private double[] gather(int component, int[] rows, int back) {
    var values = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      values[i] = components[component][rows[i] - back];
    }
    return values;
  }
}
