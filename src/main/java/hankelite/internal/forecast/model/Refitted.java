package hankelite.internal.forecast.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import hankelite.internal.schema.Omissible;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An extrapolator that was fitted twice.
 *
 * @param early fitted without the latest rows, so that its errors on those are honest
 * @param whole fitted to all rows, to forecast with
 */
public record Refitted<P extends Extrapolator>(P early, P whole) implements Serializable {
  /** Returns an extrapolator that stands in for itself. */
  public static <P extends Extrapolator> Refitted<P> same(P extrapolator) {
    return new Refitted<>(extrapolator, extrapolator);
  }

  @JsonCreator
  private static <P extends Extrapolator> Refitted<P> stored(
      @JsonProperty("whole") P whole, @JsonProperty("early") @Omissible @Nullable P early) {
    return new Refitted<>(early == null ? whole : early, whole);
  }

  /** A file leaves out an early fit that is the whole one. */
  @Omissible
  @JsonProperty("early")
  @Nullable P earlyIfOther() {
    return early.equals(whole) ? null : early;
  }

  /** Returns the last of some extrapolators, shortest first, that reads at most so many values. */
  static <P extends Extrapolator> Optional<Refitted<P>> longest(List<Refitted<P>> all, int values) {
    return all.stream().filter(each -> each.whole.context() <= values).reduce((a, b) -> b);
  }
}
