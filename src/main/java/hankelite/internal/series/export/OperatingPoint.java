package hankelite.internal.series.export;

import hankelite.HankeliteException;
import hankelite.internal.quality.Ranges;
import hankelite.internal.rows.Cells;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Labels;
import hankelite.internal.series.steps.EncodedRows;
import hankelite.internal.series.steps.SeriesCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Steady values of a model's driving columns. A category with no level, and each phase, stands at
 * its mean in training.
 *
 * @param names the numeric inputs and past columns
 * @param levels for each category its level, or empty text
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record OperatingPoint(SeriesCode code, List<String> names, double[] values, List<String> levels) {
  /** Returns the means in training, except for the columns that are given. */
  static OperatingPoint of(SeriesCode code, Map<String, String> given) {
    SeriesColumns columns = code.layout().columns();
    List<String> names =
        columns.numeric().subList(0, columns.numeric().size() - columns.outputs().size());
    double[] values = names.stream().mapToDouble(name -> mean(code, name)).toArray();
    var levels = new ArrayList<>(Collections.nCopies(columns.categories().size(), ""));
    List<String> settable = Stream.concat(names.stream(), columns.categories().stream()).toList();
    given.forEach(
        (typed, text) -> {
          String name =
              Stream.concat(
                      settable.stream().filter(typed::equals),
                      settable.stream().filter(typed.strip()::equalsIgnoreCase))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          HankeliteException.usage(
                              "--at names '%s', and the model's inputs are %s.", typed, settable));
          int category = columns.categories().indexOf(name);
          if (category < 0) {
            values[names.indexOf(name)] = number(name, text);
            return;
          }
          List<String> known = code.layout().levels().get(category);
          String level = known.contains(text) ? text : Labels.ofText(text);
          if (!known.contains(level)) {
            throw HankeliteException.usage(
                "--at gives '%s' the level '%s', and it has %s.", name, text, known);
          }
          levels.set(category, level);
        });
    return new OperatingPoint(code, names, values, levels);
  }

  private static double number(String name, String text) {
    double value;
    try {
      value = new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      value = Double.NaN;
    }
    if (!Double.isFinite(value)) {
      throw HankeliteException.usage("--at needs a number for '%s', not '%s'.", name, text);
    }
    return value;
  }

  /** Returns a warning for each value that lies outside its column's range in training. */
  List<String> warnings(Ranges fitted) {
    return IntStream.range(0, Math.min(names.size(), fitted.columns()))
        .filter(k -> values[k] != mean(code, names.get(k)))
        .filter(k -> values[k] < fitted.low()[k] || values[k] > fitted.high()[k])
        .mapToObj(
            k ->
                "--at sets '%s' to %s, and the model was fitted to %s. The plant may answer differently there."
                    .formatted(names.get(k), Counted.value(values[k]), fitted.describe(k)))
        .toList();
  }

  private static double mean(SeriesCode code, String name) {
    return code.encoding().offset()[code.layout().firstFeature(name)];
  }

  /** Returns the standard deviation of an input in training, or 1 if it never varied. */
  double scale(int input) {
    int feature = code.layout().firstFeature(names.get(input));
    double gain = code.encoding().map().get(feature, feature);
    return gain > 0 ? 1 / gain : 1;
  }

  /** Returns the encoded driving features after one input has moved. */
  double[] driving(int input, double change) {
    var numbers = new double[names.size() + code.outputSize()][1];
    IntStream.range(0, names.size())
        .forEach(k -> numbers[k][0] = values[k] + (k == input ? change : 0));
    String[][] cells = levels.stream().map(level -> new String[] {level}).toArray(String[][]::new);
    var row =
        new RowBlock(
            new long[1], new String[0], new double[] {Double.NaN}, numbers, cells, Cells.NONE);
    var encoded = new EncodedRows(row.numbered(0, 0), code);
    return IntStream.range(1, code.outputComponent(0))
        .mapToDouble(component -> encoded.valueFrom(0, component, 0))
        .toArray();
  }
}
