package hankelite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table in memory with one row for each time step. NaN, or an empty level, is a missing value.
 * Without ids it is one record, and without times its rows are in order and evenly spaced.
 */
public final class Series {
  private final Builder columns;

  private Series(Builder columns) {
    this.columns = columns;
  }

  public static Builder builder() {
    return new Builder();
  }

  public int rows() {
    return columns.rows;
  }

  /** Returns the names of the columns to predict. */
  public List<String> outputs() {
    return List.copyOf(columns.outputs);
  }

  /** Returns the names of the columns that are known at the time predicted. */
  public List<String> inputs() {
    return List.copyOf(columns.inputs);
  }

  /** Returns the names of the columns that are known only as far as the outputs are. */
  public List<String> past() {
    return List.copyOf(columns.past);
  }

  /** Returns a copy of a numeric column. */
  public Optional<double[]> numbers(String name) {
    return Optional.ofNullable(columns.numbers.get(name)).map(double[]::clone);
  }

  /** Returns a copy of a categorical column. */
  public Optional<String[]> levels(String name) {
    return Optional.ofNullable(columns.levels.get(name)).map(String[]::clone);
  }

  /** Returns a copy of each column of ids. */
  public List<String[]> idColumns() {
    return columns.ids.stream().map(String[]::clone).toList();
  }

  public Optional<double[]> times() {
    return Optional.ofNullable(columns.times).map(double[]::clone);
  }

  /** Collects copies of columns, which must be equally long. */
  public static final class Builder {
    private final List<String> outputs = new ArrayList<>();
    private final List<String> inputs = new ArrayList<>();
    private final List<String> past = new ArrayList<>();
    private final Map<String, double[]> numbers = new HashMap<>();
    private final Map<String, String[]> levels = new HashMap<>();
    private List<String[]> ids = List.of();
    private double @Nullable [] times;
    private int rows;

    private Builder() {}

    public Builder output(String name, double[] values) {
      return add(outputs, name, values);
    }

    public Builder input(String name, double[] values) {
      return add(inputs, name, values);
    }

    public Builder input(String name, String[] values) {
      return add(inputs, name, values);
    }

    public Builder past(String name, double[] values) {
      return add(past, name, values);
    }

    public Builder past(String name, String[] values) {
      return add(past, name, values);
    }

    /** Names each row's record, by one column or by several, such as a store and an item. */
    public Builder ids(String[] values, String[]... further) {
      ids =
          Stream.concat(Stream.<String[]>of(values), Arrays.stream(further))
              .map(String[]::clone)
              .toList();
      ids.forEach(column -> requireRows("ids", column.length));
      return this;
    }

    /** Gives each row's time: in seconds since 1970 for a model that was fitted to dates. */
    public Builder times(double[] values) {
      requireRows("times", values.length);
      if (!Arrays.stream(values).allMatch(Double::isFinite)) {
        throw HankeliteException.badData("Every time must be finite. Remove the rows without one.");
      }
      times = values.clone();
      return this;
    }

    public Series build() {
      var copy = new Builder();
      copy.outputs.addAll(outputs);
      copy.inputs.addAll(inputs);
      copy.past.addAll(past);
      copy.numbers.putAll(numbers);
      copy.levels.putAll(levels);
      copy.ids = ids;
      copy.times = times;
      copy.rows = rows;
      return new Series(copy);
    }

    private Builder add(List<String> role, String name, double[] values) {
      requireRows(name, values.length);
      if (Arrays.stream(values).anyMatch(Double::isInfinite)) {
        throw HankeliteException.badData(
            "'%s' has an infinite value. Use NaN for a missing one.", name);
      }
      role.add(name);
      numbers.put(name, values.clone());
      return this;
    }

    private Builder add(List<String> role, String name, String[] values) {
      requireRows(name, values.length);
      role.add(name);
      levels.put(name, values.clone());
      return this;
    }

    private void requireRows(String name, int count) {
      if (count == 0 || (rows > 0 && count != rows)) {
        throw HankeliteException.badData(
            "'%s' has %d rows and the other columns %d. Give all the same number, above 0.",
            name, count, rows);
      }
      rows = count;
    }
  }
}
