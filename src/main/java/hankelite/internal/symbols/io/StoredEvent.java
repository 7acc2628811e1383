package hankelite.internal.symbols.io;

import hankelite.model.CaseEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An event as one text, in a checkpoint's list of symbols. A bare symbol stands as itself. */
final class StoredEvent {
  private static final String MARK = "\0";

  private StoredEvent() {}

  static String write(CaseEvent event) {
    if (Double.isNaN(event.time()) && event.inputs().isEmpty()) {
      return event.symbol();
    }
    var text = new StringBuilder(MARK);
    Stream.concat(
            Stream.of(event.symbol(), Double.toString(event.time())),
            new TreeMap<>(event.inputs())
                .entrySet().stream().flatMap(input -> Stream.of(input.getKey(), input.getValue())))
        .forEach(part -> text.append(part.length()).append(':').append(part));
    return text.toString();
  }

  static CaseEvent read(String text) {
    if (!text.startsWith(MARK)) {
      return CaseEvent.of(text);
    }
    var parts = new ArrayList<String>();
    for (int at = MARK.length(); at < text.length(); ) {
      int start = text.indexOf(':', at) + 1;
      at = start + Integer.parseInt(text, at, start - 1, 10);
      parts.add(text.substring(start, at));
    }
    var inputs = new HashMap<String, String>();
    for (int i = 2; i < parts.size(); i += 2) {
      inputs.put(parts.get(i), parts.get(i + 1));
    }
    return new CaseEvent(parts.get(0), Double.parseDouble(parts.get(1)), inputs);
  }
}
