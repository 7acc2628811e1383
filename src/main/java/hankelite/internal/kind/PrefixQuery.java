package hankelite.internal.kind;

import java.util.List;

/**
 * What {@code predict} is asked about sequences that have not ended.
 *
 * @param next how many of the likeliest next steps to list, or 0
 * @param reach the symbols whose coming is in question, each list as the user typed it
 * @param remaining whether to say how long each will take
 */
public record PrefixQuery(int next, List<String> reach, boolean remaining) {
  public boolean isEmpty() {
    return next == 0 && reach.isEmpty() && !remaining;
  }
}
