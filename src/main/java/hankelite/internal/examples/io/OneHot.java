package hankelite.internal.examples.io;

import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.schema.Formulas;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes one text input into the steps of sequences. */
final class OneHot {
  private final String column;
  private final int first;
  private final Map<String, Integer> places = new HashMap<>();

  OneHot(ExampleColumns columns, String column) {
    this.column = column;
    first = columns.sourceOfValues().indexOf(column);
    columns.levels().getOrDefault(column, List.of()).forEach(l -> places.put(l, places.size()));
  }

  int size() {
    return places.size();
  }

  /** Sets a step's level. One that is not known marks the sequence. */
  void write(String level, Sequence sequence, int step) {
    int from = step * sequence.inputSize + first;
    Arrays.fill(sequence.inputs, from, from + places.size(), 0);
    Integer place = places.get(Formulas.asKnown(level, places::containsKey));
    if (place != null) {
      sequence.inputs[from + place] = 1;
    } else if (sequence.unseen == null) {
      sequence.unseen = new Sequence.Unseen(column, level, step);
    }
  }
}
