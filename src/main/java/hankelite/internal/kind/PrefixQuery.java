package hankelite.internal.kind;

import java.util.List;

/** What {@code predict} is asked about sequences that have not ended. */
public sealed interface PrefixQuery {
  /** The likeliest next steps. */
  record Next(int count) implements PrefixQuery {}

  /** The chance that one of some symbols is still to come, each list as the user typed it. */
  record Reach(List<String> lists) implements PrefixQuery {}
}
