package hankelite.internal.rows;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import hankelite.HankeliteException;
import hankelite.internal.schema.Omissible;
import hankelite.internal.time.Clock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part that each column of a table plays.
 *
 * @param inputs known at the time predicted
 * @param past known {@code horizon} steps earlier, as the outputs are
 * @param categories the inputs and past columns that hold levels and not numbers
 * @param powers for some numeric columns, the highest power that is a feature too
 * @param cycles the periods whose phase, from the time column, is a feature
 * @param clock not stored with the rest, since it follows from a file's reading options
 */
public record SeriesColumns(
    List<String> outputs,
    List<String> inputs,
    List<String> past,
    @Omissible @Nullable String id,
    @Omissible @Nullable String time,
    List<String> categories,
    int horizon,
    Map<String, Integer> powers,
    @JsonProperty("phases") List<Cycle> cycles,
    @Omissible @JsonIgnore Clock clock)
    implements Serializable {

  public static final int MAX_POWER = 5;

  /** A period of time, in seconds. */
  public enum Cycle {
    DAY(86_400),
    WEEK(604_800);

    public final double seconds;

    Cycle(double seconds) {
      this.seconds = seconds;
    }
  }

  public SeriesColumns {
    outputs = List.copyOf(outputs);
    inputs = List.copyOf(inputs);
    past = List.copyOf(past);
    categories = categories.stream().distinct().sorted().toList();
    powers = new TreeMap<>(powers);
    cycles = cycles.stream().distinct().sorted().toList();
  }

  /** Gives the roles of a table whose times are not yet known to be more than numbers. */
  public SeriesColumns(
      List<String> outputs,
      List<String> inputs,
      List<String> past,
      @Nullable String id,
      @Nullable String time,
      List<String> categories,
      int horizon,
      Map<String, Integer> powers,
      List<Cycle> cycles) {
    this(outputs, inputs, past, id, time, categories, horizon, powers, cycles, Clock.PLAIN);
  }

  /** Gives the roles of a table whose rows are only to be told apart and ordered. */
  public static SeriesColumns keys(@Nullable String id, @Nullable String time, Clock clock) {
    return new SeriesColumns(
        List.of(), List.of(), List.of(), id, time, List.of(), 1, Map.of(), List.of(), clock);
  }

  /** Returns the same values in a table whose rows are told apart and ordered in another way. */
  public SeriesColumns keyedBy(
      @Nullable String otherId, @Nullable String otherTime, Clock otherClock) {
    return new SeriesColumns(
        outputs, inputs, past, otherId, otherTime, categories, horizon, powers, cycles, otherClock);
  }

  /** Returns the inputs, the past columns and the outputs, in that order. */
  public List<String> values() {
    return Stream.of(inputs, past, outputs).flatMap(List::stream).toList();
  }

  /** Returns the columns of {@link RowBlock#numbers}, which end with the outputs. */
  public List<String> numeric() {
    return values().stream().filter(name -> !categories.contains(name)).toList();
  }

  /** Refuses roles that contradict each other, as wrong usage. */
  public void requireConsistent() {
    Optional<String> problem = problem();
    if (problem.isPresent()) {
      throw HankeliteException.usage("%s", problem.get());
    }
  }

  /** Returns what is contradictory about these roles, if anything is. */
  public Optional<String> problem() {
    List<String> values = values();
    if (outputs.isEmpty()) {
      return Optional.of("A series needs at least one output column.");
    }
    for (String name : values) {
      if (values.indexOf(name) != values.lastIndexOf(name)
          || (id != null && Arrays.asList(id.split(",")).contains(name))
          || name.equals(id)) {
        return Optional.of(
            "The column '"
                + name
                + "' is named twice. Give it one role: the past of outputs and inputs is used"
                + " anyway.");
      }
    }
    for (String name : categories) {
      if (!inputs.contains(name) && !past.contains(name)) {
        return Optional.of(
            "The category '" + name + "' must be one of the inputs or past columns.");
      }
    }
    for (Map.Entry<String, Integer> power : powers.entrySet()) {
      if (!numeric().contains(power.getKey())
          || power.getValue() < 1
          || power.getValue() > MAX_POWER) {
        return Optional.of(
            "Powers of '"
                + power.getKey()
                + "' need a numeric input, past or output column and a degree from 1 to "
                + MAX_POWER
                + ".");
      }
    }
    return time == null && !cycles.isEmpty()
        ? Optional.of("The phase of a day or week needs a time column.")
        : Optional.empty();
  }
}
