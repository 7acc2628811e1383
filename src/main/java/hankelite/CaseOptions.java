package hankelite;

import hankelite.internal.schema.Limits;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What a model of symbols learns from besides the order of events.
 *
 * @param durations whether it learns from their times, and so can say when things will happen
 * @param inputs the attributes of events or of cases that it reads
 * @param ends the symbols that close a case. If there are any, other cases are still open
 */
public record CaseOptions(boolean durations, List<String> inputs, List<String> ends)
    implements Serializable {
  /** The order of events alone. */
  public static final CaseOptions NONE = new CaseOptions(false, List.of(), List.of());

  public CaseOptions {
    inputs = List.copyOf(inputs);
    ends = List.copyOf(ends);
    if (inputs.size() > Limits.MAX_KNOWN_INPUTS) {
      throw HankeliteException.usage(
          "%d inputs are past the limit of %d. Name those that matter most.",
          inputs.size(), Limits.MAX_KNOWN_INPUTS);
    }
    if (Set.copyOf(inputs).size() < inputs.size()) {
      throw HankeliteException.usage("The inputs %s name one column twice.", inputs);
    }
  }

  /** Says whether times or inputs are read. */
  public boolean hasContext() {
    return durations || !inputs.isEmpty();
  }
}
