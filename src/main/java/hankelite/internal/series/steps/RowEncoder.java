package hankelite.internal.series.steps;

import hankelite.internal.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Encodes one row at a time, to the bits that a {@link EncodedRows} gives. Not thread-safe. */
public final class RowEncoder {
  private final SeriesLayout layout;
  private final double[] offset;
  private final double[] features;
  private final double[] components;

  /** For each group of features, its column among the numbers or among the levels. */
  private final int[] columns;

  /** The entries of the encoding's map that are not 0, which are few. */
  private final int[] from;

  private final int[] to;
  private final double[] factors;

  public RowEncoder(SeriesCode code) {
    layout = code.layout();
    offset = code.encoding().offset();
    features = new double[layout.size()];
    components = new double[code.inputSize()];
    List<String> numeric = layout.columns().numeric();
    List<String> categories = layout.columns().categories();
    columns =
        layout.groups().stream()
            .mapToInt(group -> (group.polynomial() ? numeric : categories).indexOf(group.column()))
            .toArray();
    Matrix map = code.encoding().map();
    int[] used = IntStream.range(0, map.data().length).filter(k -> map.data()[k] != 0).toArray();
    from = Arrays.stream(used).map(k -> k / map.columns()).toArray();
    to = Arrays.stream(used).map(k -> 1 + k % map.columns()).toArray();
    factors = Arrays.stream(used).mapToDouble(k -> map.data()[k]).toArray();
  }

  /** Returns a row's components, in an array that the next call overwrites. */
  public double[] encode(double time, double[] numbers, String[] levels) {
    int phases = layout.columns().inputs().size();
    for (int g = 0; g < columns.length; g++) {
      SeriesLayout.Group group = layout.groups().get(g);
      if (group.polynomial()) {
        features[group.start()] = numbers[columns[g]];
        for (int k = group.start() + 1; k < group.end(); k++) {
          features[k] = features[k - 1] * numbers[columns[g]];
        }
      } else if (g == phases) {
        for (int k = group.start(); k < group.end(); k += 2) {
          double angle = layout.angle(layout.columns().cycles().get((k - group.start()) / 2), time);
          features[k] = StrictMath.sin(angle);
          features[k + 1] = StrictMath.cos(angle);
        }
      } else {
        int level = layout.level(columns[g], levels[columns[g]]);
        for (int k = group.start(); k < group.end(); k++) {
          features[k] = SeriesLayout.indicator(group, k, level);
        }
      }
    }
    Arrays.fill(components, 0);
    components[0] = 1;
    for (int k = 0; k < factors.length; k++) {
      components[to[k]] += factors[k] * (features[from[k]] - offset[from[k]]);
    }
    return components;
  }
}
