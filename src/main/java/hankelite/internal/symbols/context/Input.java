package hankelite.internal.symbols.context;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.Doubles;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Labels;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An attribute of events. One that holds numbers has knots, and also levels for those that repeat,
 * since they may be codes.
 */
public final class Input implements Serializable {
  /** Stands for the level of an input that has had no value. */
  static final int BLANK = -1;

  /** Stands for a level that the input does not keep. */
  static final int OTHER = -2;

  private static final long serialVersionUID = 1;

  /** The longest that a number may be written and still fit in a double. */
  private static final int EXACT_DIGITS = 15;

  @JsonProperty private final String name;
  @JsonProperty private final List<String> levels;
  @JsonProperty private final Knots knots;
  private final Map<String, Integer> numbers = new HashMap<>();

  /** Takes levels as {@link #level} spells them, the commonest first. */
  @JsonCreator
  public Input(
      @JsonProperty("name") String name,
      @JsonProperty("levels") List<String> levels,
      @JsonProperty("knots") Knots knots) {
    this.name = name;
    this.levels = List.copyOf(levels);
    this.knots = knots;
    levels.forEach(level -> numbers.putIfAbsent(level, numbers.size()));
  }

  /** Returns an event's value in one spelling, so that 2.50 in a file is a data frame's 2.5. */
  public static String level(CaseEvent event, String input) {
    return level(event.inputs().getOrDefault(input, ""));
  }

  public static String level(String value) {
    String label = Labels.ofText(value);
    double number = number(label);
    return Double.isNaN(number) || label.length() > EXACT_DIGITS ? label : Counted.value(number);
  }

  /** Returns NaN unless a level is a finite number. */
  public static double number(String level) {
    boolean numeral = !level.isEmpty() && Character.isDigit(level.charAt(level.length() - 1));
    Double value = numeral ? Doubles.tryParse(level) : null;
    return value == null || !Double.isFinite(value) ? Double.NaN : value;
  }

  public String name() {
    return name;
  }

  /** Says whether the model can make something of a level that is not blank. */
  public boolean knows(String level) {
    return numbers.containsKey(level) || (!knots.isEmpty() && !Double.isNaN(number(level)));
  }

  int levelCount() {
    return levels.size();
  }

  int code(String level) {
    return numbers.getOrDefault(level, OTHER);
  }

  /** Returns where a level lies among the knots, or NaN. */
  double place(String level) {
    double number = knots.isEmpty() ? Double.NaN : number(level);
    return Double.isNaN(number) ? number : knots.place(number);
  }
}
