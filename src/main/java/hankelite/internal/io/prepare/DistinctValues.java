package hankelite.internal.io.prepare;

import hankelite.internal.exec.Fold;
import hankelite.internal.exec.Hashing;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.rows.RowBlock;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The pass that finds the distinct numbers and words of some channels: for the hash of each,
 * whether it is a number. Of many it keeps the smallest hashes, which are the same however the rows
 * are cut.
 */
record DistinctValues(ReadingInput input, Set<String> channels)
    implements Fold<RowBlock, Map<String, NavigableMap<Long, Boolean>>> {
  private static final int KEPT = 2_000;

  /** Returns the channels that have more distinct numbers than distinct words. */
  Set<String> mostlyNumbers(Partitioned<RowBlock> rows) {
    return channels.isEmpty()
        ? Set.of()
        : rows.fold("measuring", this).entrySet().stream()
            .filter(
                one ->
                    2 * Collections.frequency(one.getValue().values(), true)
                        > one.getValue().size())
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
  }

  @Override
  public Map<String, NavigableMap<Long, Boolean>> over(Iterator<RowBlock> blocks) {
    var all = new HashMap<String, NavigableMap<Long, Boolean>>();
    for (Iterator<Reading> cells = input.readings(blocks); cells.hasNext(); ) {
      Reading cell = cells.next();
      if (channels.contains(cell.channel()) && (cell.isNumber() || cell.isWord())) {
        long hash =
            cell.isNumber()
                ? Hashing.combine(0, Double.doubleToLongBits(cell.number() + 0.0))
                : Hashing.of(String.valueOf(cell.text()));
        add(all, cell.channel(), hash, cell.isNumber());
      }
    }
    return all;
  }

  @Override
  public Map<String, NavigableMap<Long, Boolean>> merge(
      Map<String, NavigableMap<Long, Boolean>> earlier,
      Map<String, NavigableMap<Long, Boolean>> later) {
    later.forEach(
        (channel, values) -> values.forEach((hash, number) -> add(earlier, channel, hash, number)));
    return earlier;
  }

  private static void add(
      Map<String, NavigableMap<Long, Boolean>> all, String channel, long hash, boolean number) {
    NavigableMap<Long, Boolean> values = all.computeIfAbsent(channel, name -> new TreeMap<>());
    values.put(hash, number);
    if (values.size() > KEPT) {
      values.pollLastEntry();
    }
  }

  @Override
  public long resultBytes() {
    return 64L * KEPT * channels.size();
  }
}
