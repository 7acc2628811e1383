package hankelite.internal.examples.model;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.Nulls.AS_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import hankelite.internal.schema.Omissible;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a long table of examples. With no inputs, rows hold lists in x and y or ys.
 *
 * @param levels those of each input that holds text. Such an input gives a step one value for each
 *     level, which is 1 for the level present and 0 for the others
 */
public record ExampleColumns(
    List<String> inputs,
    List<String> outputs,
    @Omissible @Nullable String id,
    @Omissible @Nullable String time,
    @JsonInclude(NON_EMPTY) @JsonSetter(nulls = AS_EMPTY) Map<String, List<String>> levels)
    implements Serializable {

  public static final String X = "x";
  public static final ExampleColumns LISTS = new ExampleColumns(List.of(), List.of(), null, null);

  public ExampleColumns {
    inputs = List.copyOf(inputs);
    outputs = List.copyOf(outputs);
    levels = Collections.unmodifiableMap(new TreeMap<>(levels));
  }

  public ExampleColumns(
      List<String> inputs, List<String> outputs, @Nullable String id, @Nullable String time) {
    this(inputs, outputs, id, time, Map.of());
  }

  public ExampleColumns withLevels(Map<String, List<String>> found) {
    return new ExampleColumns(inputs, outputs, id, time, found);
  }

  public boolean isLongTable() {
    return !inputs.isEmpty();
  }

  public boolean hasText() {
    return !levels.isEmpty();
  }

  /** Returns the columns that steps come from. */
  public List<String> sources() {
    return isLongTable() ? inputs : List.of(X);
  }

  /** Returns the column behind each value of a step. Lists of numbers have no fixed width. */
  public List<String> sourceOfValues() {
    return sources().stream()
        .flatMap(
            name ->
                levels.containsKey(name)
                    ? levels.get(name).stream().map(level -> name)
                    : Stream.of(name))
        .toList();
  }

  /** Says whether a value of a step stands for a level. */
  public boolean isLevel(int index) {
    return hasText() && levels.containsKey(sourceOfValues().get(index));
  }

  /** Names one value of a step for a message. */
  public String inputName(int index) {
    return isLongTable() || hasText()
        ? sourceOfValues().get(index)
        : "value " + (index + 1) + " of x";
  }

  public String outputName(int index) {
    return isLongTable() ? outputs.get(index) : "value " + (index + 1) + " of y";
  }
}
