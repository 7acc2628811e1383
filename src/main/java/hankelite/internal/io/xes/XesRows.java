package hankelite.internal.io.xes;

import hankelite.internal.io.cells.CellSyntax;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.xes.XesLog.Attributes;
import hankelite.internal.io.xes.XesLog.Trace;
import hankelite.internal.schema.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * The events of one XES file, each with its trace's attributes. A trace without events is one blank
 * row. A position counts rows, since a whole log may lie on one line.
 */
public final class XesRows implements Rows {
  private final Source file;
  private final XesLog log;
  private final List<List<String>> parts;
  private final List<CellSyntax> spellings;
  private Trace trace = new Trace(0, new Attributes(1, Map.of()), List.of());
  private int event;
  private long rows;

  public XesRows(Source file, Configuration settings, XesHead head, List<String> columns) {
    this.file = file;
    List<String> own = columns.stream().map(column -> spelled(head, column)).toList();
    parts = own.stream().map(head::parts).toList();
    spellings = own.stream().map(head::spelling).toList();
    Set<String> wanted = parts.stream().flatMap(List::stream).collect(Collectors.toSet());
    log = new XesLog(file, settings, wanted::contains);
  }

  private static String spelled(XesHead head, String column) {
    int place = Names.find(head.names(), column);
    return place < 0 ? column : head.names().get(place);
  }

  /** Names a position's file and line. It reads up to there, so it is for errors only. */
  public static String describe(
      Source file, Configuration settings, ReadOptions options, long position) {
    try (var rows = new XesRows(file, settings, new XesHead(file, settings, options), List.of())) {
      boolean more = rows.next();
      while (more && rows.position() < position) {
        more = rows.next();
      }
      return rows.describe();
    }
  }

  @Override
  public boolean next() {
    if (event + 1 < trace.events().size()) {
      event++;
    } else {
      Trace following = log.next();
      if (following == null) {
        return false;
      }
      trace = following;
      event = 0;
    }
    rows++;
    return true;
  }

  private Attributes row() {
    return isBlank() ? trace.own() : trace.events().get(event);
  }

  @Override
  public long position() {
    return file.position(rows);
  }

  @Override
  public String describe() {
    return log.describe(row().line());
  }

  @Override
  public CellSyntax spelling(int column) {
    return spellings.get(column);
  }

  @Override
  public String text(int column) {
    List<String> keys = parts.get(column);
    if (keys.size() == 1) {
      return value(keys.get(0));
    }
    return Names.sum(keys.stream().map(this::value).toList());
  }

  private String value(String key) {
    if (key.equals(XesHead.TRACE_NUMBER)) {
      return trace.number() == 0 ? "" : Long.toString(trace.number());
    }
    String value = trace.own().values().get(key);
    return value != null ? value : row().values().getOrDefault(key, "");
  }

  @Override
  public boolean isBlank() {
    return trace.events().isEmpty();
  }

  @Override
  public void close() {
    log.close();
  }
}
