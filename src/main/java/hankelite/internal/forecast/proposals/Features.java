package hankelite.internal.forecast.proposals;

import hankelite.internal.forecast.history.Channel;
import hankelite.internal.forecast.history.History;
import hankelite.internal.linalg.Vectors;
import hankelite.internal.time.Clock;
import hankelite.internal.time.Holidays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs of some rows, as the columns that their effect is linear in. */
final class Features {
  /** Where the effect of a number may bend, and that of its running mean, in its own units. */
  private static final double[] KNOTS = {-1.3, -0.4, 0.4, 1.3};

  private static final double[] KNOTS_OF_MEANS = {-0.4, 0.7};
  private static final int HARMONICS = 3;
  private static final int YEAR_HARMONICS = 10;
  private static final double YEAR = 365.2425 * Clock.DAY;

  /**
   * A missing input takes its usual value, in which each earlier one counts this share of the next.
   */
  private static final double KEEP = 0.9;

  /** The units of one input for one id, and how far from its center it is believed. */
  record Standard(double center, double unit, double reach) {
    /**
     * What is often 0, such as a discount, counts in its usual amounts, and the rest in deviations.
     */
    static Standard of(double[] input, int[] rows) {
      double[] seen =
          IntStream.of(rows)
              .filter(row -> row >= 0)
              .mapToDouble(row -> input[row])
              .filter(Double::isFinite)
              .toArray();
      DoubleSummaryStatistics all = DoubleStream.of(seen).summaryStatistics();
      double mean = all.getAverage();
      if (!(all.getMax() > all.getMin())) {
        return new Standard(
            mean, Math.max(Math.abs(mean), Double.MIN_NORMAL), Math.min(1, seen.length));
      }
      double range = all.getMax() - all.getMin();
      boolean amount = all.getMin() == 0;
      double unit =
          amount
              ? all.getSum() / DoubleStream.of(seen).filter(value -> value > 0).count()
              : range
                  * Vectors.norm(Vectors.map(seen, value -> (value - mean) / range))
                  / Math.sqrt(seen.length);
      return new Standard(amount ? 0 : mean, unit, 3 * (range / unit));
    }

    double of(double value) {
      return Math.max(-reach, Math.min(reach, (value - center) / unit));
    }
  }

  private final List<double[]> columns = new ArrayList<>();
  private final IntStream.Builder groups = IntStream.builder();
  private final Inputs inputs;
  private final double[] walls;
  private final List<double[]> ofDay;
  private final int rowsInADay;
  private int group;

  private Features(Inputs inputs, double[] walls, int rowsInADay) {
    this.inputs = inputs;
    this.walls = walls;
    this.rowsInADay = rowsInADay;
    ofDay = inputs.day() == 0 ? List.of() : harmonics(inputs.day(), HARMONICS);
  }

  static int[] groups(Inputs inputs) {
    var none = new Features(inputs, new double[0], 1);
    none.addAll(new double[inputs.numbers()][0], new String[inputs.levels().size()][0], 1);
    return none.groups.build().toArray();
  }

  /**
   * Returns the features, each as a column.
   *
   * @param rows those of the channel's history, or a negative number where nothing is known
   * @param future the times of the last rows, which need not be in the history
   */
  static List<double[]> of(
      Inputs inputs, List<Standard> standards, Channel channel, int[] rows, double[] future) {
    History history = channel.history();
    var walls = new double[rows.length];
    for (int t = 0, past = rows.length - future.length; t < rows.length; t++) {
      double time =
          t >= past ? future[t - past] : rows[t] < 0 ? Double.NaN : history.times()[rows[t]];
      walls[t] = Double.isNaN(time) ? walls[t - 1] : history.clock().onTheWall(time);
    }
    var numbers = new double[inputs.numbers()][rows.length];
    var levels = new String[inputs.levels().size()][rows.length];
    for (int t = 0; t < rows.length; t++) {
      for (int c = 0; c < numbers.length; c++) {
        numbers[c][t] =
            rows[t] < 0 ? Double.NaN : standards.get(c).of(history.numbers()[c][rows[t]]);
      }
      for (int c = 0; c < levels.length && rows[t] >= 0; c++) {
        levels[c][t] = history.levels()[c][rows[t]];
      }
    }
    var features = new Features(inputs, walls, inputs.day() == 0 ? 1 : channel.season());
    features.addAll(numbers, levels, (int) Math.max(1, Math.round(history.cadence().days())));
    return features.columns;
  }

  private void addAll(double[][] numbers, @Nullable String[][] levels, int daysInARow) {
    for (double[] z : numbers) {
      addWithDay(List.of(filled(z.clone())));
      if (inputs.bent()) {
        addWithDay(bends(z, KNOTS));
      }
      if (inputs.day() > 0) {
        double[] mean = filled(z.clone());
        for (int t = 1; t < mean.length; t++) {
          mean[t] = mean[t - 1] + (mean[t] - mean[t - 1]) * Math.min(1, 4.0 / rowsInADay);
        }
        addWithDay(Stream.concat(Stream.of(mean), bends(mean, KNOTS_OF_MEANS).stream()).toList());
      }
    }
    for (int c = 0; c < levels.length; c++) {
      @Nullable String[] cells = levels[c];
      addWithDay(
          inputs.levels().get(c).stream()
              .skip(1)
              .map(
                  level ->
                      filled(
                          column(
                              t -> cells[t] == null ? Double.NaN : level.equals(cells[t]) ? 1 : 0)))
              .toList());
    }
    if (inputs.holidays() != null) {
      addHolidays(Holidays.of(inputs.holidays()), daysInARow);
    }
    if (inputs.yearly()) {
      List<double[]> waves = harmonics(YEAR, YEAR_HARMONICS);
      addWithDay(waves.subList(0, 2 * HARMONICS));
      add(waves.subList(2 * HARMONICS, waves.size()));
    }
  }

  /** Adds the holidays in each row, in the one before and in the one after. */
  private void addHolidays(Holidays holidays, int daysInARow) {
    List<String> names = inputs.holidayNames();
    for (int shift = -1; shift <= 1; shift++) {
      // Any holiday, one at a weekend, and then each by its name.
      var days = new double[2 + names.size()][walls.length];
      for (int t = 0; t < walls.length; t++) {
        long first = (long) Math.floor(walls[t] / Clock.DAY) + (long) shift * daysInARow;
        for (long day = first; day < first + daysInARow; day++) {
          String name = holidays.on(day);
          if (!name.isEmpty()) {
            days[0][t]++;
            days[1][t] += Math.floorMod(day + 3, 7) < 5 ? 0 : 1;
            if (names.contains(name)) {
              days[2 + names.indexOf(name)][t]++;
            }
          }
        }
      }
      addWithDay(List.of(days[0]));
      add(List.of(days[1]));
      add(Arrays.asList(days).subList(2, days.length));
    }
  }

  private List<double[]> bends(double[] z, double[] knots) {
    return DoubleStream.of(knots)
        .mapToObj(
            knot ->
                filled(Vectors.map(z, value -> Math.max(0, Math.signum(knot) * (value - knot)))))
        .toList();
  }

  /** Returns the cosine and the sine of each harmonic of a period. */
  private List<double[]> harmonics(double period, int count) {
    var waves = new double[2 * count][walls.length];
    for (int t = 0; t < walls.length; t++) {
      double angle = 2 * Math.PI * (walls[t] / period - Math.floor(walls[t] / period));
      waves[0][t] = Math.cos(angle);
      waves[1][t] = Math.sin(angle);
      for (int k = 2; k < waves.length; k += 2) {
        waves[k][t] = waves[k - 2][t] * waves[0][t] - waves[k - 1][t] * waves[1][t];
        waves[k + 1][t] = waves[k - 1][t] * waves[0][t] + waves[k - 2][t] * waves[1][t];
      }
    }
    return List.of(waves);
  }

  private static double[] product(double[] a, double[] b) {
    var product = new double[a.length];
    Vectors.addProductTo(product, a, b);
    return product;
  }

  private double[] column(IntToDoubleFunction cell) {
    var column = new double[walls.length];
    Arrays.setAll(column, cell);
    return column;
  }

  /** Overwrites each NaN with the usual value before it, at that time of day. */
  private double[] filled(double[] column) {
    var totals = new double[rowsInADay];
    var weights = new double[rowsInADay];
    for (int t = 0; t < column.length; t++) {
      int phase = t % rowsInADay;
      if (Double.isNaN(column[t])) {
        column[t] = weights[phase] == 0 ? 0 : totals[phase] / weights[phase];
      } else {
        totals[phase] = KEEP * totals[phase] + column[t];
        weights[phase] = KEEP * weights[phase] + 1;
      }
    }
    return column;
  }

  /** Adds a group, and another of its products with the harmonics of the day. */
  private void addWithDay(List<double[]> some) {
    add(some);
    add(some.stream().flatMap(each -> ofDay.stream().map(wave -> product(each, wave))).toList());
  }

  private void add(List<double[]> some) {
    columns.addAll(some);
    some.forEach(each -> groups.add(group));
    group += some.isEmpty() ? 0 : 1;
  }
}
