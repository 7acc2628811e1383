package hankelite.internal.symbols.io;

import hankelite.internal.io.xes.XesHead;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Makes events of rows that hold a symbol and then some inputs, from a file, a pipe or a frame. */
record EventCells(List<String> inputs) implements Serializable {
  /**
   * Returns the column of an input. An attribute of a log's traces goes by its bare name there, and
   * has a prefix in the log's export.
   */
  static String column(String input, Predicate<String> exists) {
    return !exists.test(input) && exists.test(XesHead.OF_TRACE + input)
        ? XesHead.OF_TRACE + input
        : input;
  }

  CaseEvent event(String symbol, double time, IntFunction<String> value) {
    if (inputs.isEmpty()) {
      return new CaseEvent(symbol, time, Map.of());
    }
    var values = new HashMap<String, String>();
    for (int i = 0; i < inputs.size(); i++) {
      values.put(inputs.get(i), value.apply(i));
    }
    return new CaseEvent(symbol, time, values);
  }
}
