package hankelite.internal.symbols.io;

import static java.util.Objects.requireNonNull;

import hankelite.CaseOptions;
import hankelite.HankeliteException;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Times;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.IdCells;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.io.tables.Table;
import hankelite.internal.io.tables.TextLines;
import hankelite.internal.io.tables.Timeline;
import hankelite.internal.schema.Interval;
import hankelite.internal.spark.Session;
import hankelite.internal.symbols.io.SymbolLines.Block;
import hankelite.internal.symbols.io.SymbolLines.Extent;
import hankelite.internal.symbols.model.Sequences;
import hankelite.internal.symbols.model.SymbolColumns;
import hankelite.internal.symbols.model.SymbolColumns.Format;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sequences in some files of any layout. Closing it frees what was kept of them. */
public final class SymbolInput implements AutoCloseable {
  private final Session session;
  private final InputFiles files;
  private final SymbolColumns columns;
  private final List<Runnable> releases = new ArrayList<>();

  /**
   * Opens files, reading only the start of the first.
   *
   * @param given what the user said
   * @param usual how a model's training data was read, or {@link SymbolColumns#NONE}
   */
  public SymbolInput(Session session, InputFiles files, SymbolColumns given, SymbolColumns usual) {
    this.session = session;
    this.files = files;
    SymbolColumns merged = usual.overriddenBy(given);
    Format format = given.format();
    if (given.namesColumns() && format != null && !format.hasColumns()) {
      throw HankeliteException.usage(
          "--id, --symbol and --time name columns of a table. Leave them out, or pass --format"
              + " table.");
    }
    boolean fromSpark = files.format() == FileFormat.SPARK_SOURCE;
    if (fromSpark && format != null && format != Format.TABLE) {
      throw HankeliteException.usage(
          "--source and --table read an event table. Leave out --format, and name its columns with"
              + " --id and --symbol.");
    }
    if (files.format() == FileFormat.XES && (format == null || format.hasColumns())) {
      format = Format.XES;
    } else if (format == Format.XES) {
      throw HankeliteException.badData(
          "%s does not start as an XES log does. Leave out --format, or end its name in .xes.",
          files.names().get(0));
    } else if (format == null) {
      format =
          given.namesColumns() || fromSpark
              ? Format.TABLE
              : SymbolFormat.detect(files, merged.reading(), usual.format());
    }
    if (given.format() == null && usual.format() == Format.ID_LINES && format == Format.LINES) {
      session
          .progress()
          .note(
              "The model was fitted on lines with ids. These have no commas, so each is read whole"
                  + " as a sequence.");
    }
    // A table's delimiter says nothing about a file of lines, nor the reverse.
    boolean alike = format.hasColumns() == hasColumns(usual);
    SymbolColumns all = (alike ? merged : given.under(usual.reading().rules())).withFormat(format);
    if (given.options().hasContext() && !format.hasColumns()) {
      throw given.options().durations()
          ? EventTable.noTimes()
          : HankeliteException.usage(
              "--inputs names columns, and %s has one sequence a line. Write the events as a"
                  + " table.",
              files.names().get(0));
    }

    if (usual.options().hasContext() && !format.hasColumns()) {
      session
          .progress()
          .warn(
              "These lines have no times or inputs, so the model has only the order of events to go"
                  + " by.");
    }
    SymbolColumns settled =
        format == Format.XES
            ? XesColumns.settle(
                Table.open(session, files, all.reading(), List.of()),
                given,
                all,
                usual.format() == Format.XES)
            : all;
    columns = given.options().inputs().isEmpty() ? settled : withSingleInputs(settled);
  }

  /** Splits the lists of {@code --inputs}. A column whose own name holds the comma wins. */
  private SymbolColumns withSingleInputs(SymbolColumns names) {
    Table table = Table.open(session, files, names.reading(), EventTable.keyColumns(names));
    CaseOptions typed = names.options();
    List<String> inputs =
        typed.inputs().stream()
            .flatMap(
                list ->
                    table.has(list)
                        ? Stream.of(list)
                        : Names.parts(table.columns(), list).stream()
                            .flatMap(
                                part ->
                                    table.has(part)
                                        ? Stream.of(part)
                                        : Arrays.stream(part.split(","))))
            .map(name -> table.resolve(EventCells.column(name, table::has)))
            .toList();
    for (String key : EventTable.keyColumns(names)) {
      if (table.has(key) && inputs.contains(table.resolve(key))) {
        throw HankeliteException.usage(
            "%s is the id, the symbol or the time, so leave it out of --inputs.", Names.quote(key));
      }
    }
    return names.with(new CaseOptions(typed.durations(), inputs, typed.ends()));
  }

  /** Returns the time that {@code --now} names, on the clock of the data's own times. */
  double now(String text) {
    String time = columns.time();
    if (time == null || !hasColumns(columns)) {
      throw HankeliteException.usage("--now needs events with times, in a table or an XES log.");
    }
    Table table = table(Interval.ALL, null);
    Timeline times = table.timeline(null, time);
    double now = Times.require("--now", text, times.localReading());
    if (now != Times.parse(text, table.reading())) {
      session
          .progress()
          .note(
              "--now is read on the clock that the times' offsets show, as "
                  + times.localClock().show(now)
                  + ".");
    }
    Bounds.check(table, time, "--now", now);
    return now;
  }

  private static boolean hasColumns(SymbolColumns layout) {
    return layout.format() != null && layout.format().hasColumns();
  }

  /** Returns how the files are read, with the format settled. */
  public SymbolColumns columns() {
    return columns;
  }

  /** Returns a writer that gives an output the columns of an id that has several. */
  Consumer<Predictions> withIds(Consumer<Predictions> write) {
    String id = columns.id();
    if (id == null || !id.contains(",") || !hasColumns(columns)) {
      return write;
    }
    IdCells ids = IdCells.ofTexts(table(Interval.ALL, null).parts(id));
    return output -> write.accept(ids.spread(output));
  }

  /** Returns what messages call the data. */
  public String source() {
    List<String> names = files.names();
    return names.get(0)
        + (names.size() > 1 ? " and the other inputs" : "")
        + (columns.symbol() == null ? "" : ", column " + Names.quote(columns.symbol()));
  }

  /** Returns the sequences to learn from, in any order: those that end in an interval. */
  public Partitioned<Sequences> training(Interval ends) {
    if (hasColumns(columns)) {
      return events(ends, null, true).unordered(ends);
    }
    Partitioned<Block> blocks = parse(true);
    check(blocks);
    return blocks.map(Block::sequences);
  }

  /**
   * Returns the sequences in input order, to be scored. Where the files have no ids, an id is the
   * number of the line, or of the PAutomaC string, after the file's name if there are several
   * files.
   */
  public Partitioned<Sequences> sequences(Interval ends) {
    return labeled(ends, null);
  }

  /** Refuses a column of labels if the files have no columns. */
  void checkLabel(@Nullable String label) {
    if (label != null && !hasColumns(columns)) {
      throw HankeliteException.usage(
          "--label names a column, and %s has one sequence a line. Write the events as a table with"
              + " an id, a symbol and a label, or leave out --label.",
          files.names().get(0));
    }
  }

  /** Returns the same, each with what a column of a table or a log says of it. */
  Partitioned<Sequences> labeled(Interval ends, @Nullable String label) {

    if (hasColumns(columns)) {
      return events(ends, label, false).sequences(ends);
    }
    Partitioned<Block> blocks = parse(false);
    Map<Integer, Map<Integer, Before>> earlier = check(blocks);
    if (columns.format() == Format.ID_LINES) {
      return blocks.map(Block::sequences);
    }
    boolean byLine = columns.format() == Format.LINES;
    return blocks.transformWith(
        earlier,
        (partition, items, own) -> {
          var read = new HashMap<>(requireNonNull(own));
          return Iterators.map(
              items,
              block -> {
                Before before = requireNonNull(read.get(block.extent().file()));
                read.put(
                    block.extent().file(),
                    new Before(before.prefix, before.extent.plus(block.extent())));
                return numbered(block, before.prefix, before.extent, byLine);
              });
        });
  }

  /** What begins the ids of a file, and what has been read of it. */
  private record Before(String prefix, Extent extent) implements Serializable {}

  private static Sequences numbered(Block block, String prefix, Extent before, boolean byLine) {
    var ids = new ArrayList<String>();
    for (int line = 0; line < block.extent().lines(); line++) {
      if (!block.skipped().get(line)) {
        ids.add(prefix + (1 + (byLine ? before.lines() + line : before.sequences() + ids.size())));
      }
    }
    return block.sequences().withIds(ids);
  }

  private EventTable events(Interval ends, @Nullable String label, boolean learning) {
    var events = EventTable.read(table(ends, label), columns, label, files.names(), learning);
    releases.add(events::close);
    return events;
  }

  private Table table(Interval ends, @Nullable String label) {
    Table table = Table.open(session, files, columns.reading(), EventTable.columns(columns, label));
    Bounds.check(table, columns.time(), ends);
    return table;
  }

  private Partitioned<Block> parse(boolean learning) {
    SymbolColumns layout = columns;
    Partitioned<Block> blocks =
        TextLines.<Block>read(
                session,
                files,
                layout.reading(),
                (partition, lines) -> Iterators.from(new SymbolLines(lines, layout, learning)))
            .cached();
    releases.add(blocks::release);
    return blocks;
  }

  /** Checks each file as a whole, and returns what lies before each partition in its files. */
  private Map<Integer, Map<Integer, Before>> check(Partitioned<Block> blocks) {
    var totals = new TreeMap<Integer, Extent>();
    var earlier = new HashMap<Integer, Map<Integer, Before>>();
    List<String> names = files.names();
    blocks
        .<List<Extent>>transform(
            (partition, items) -> {
              var extents = new ArrayList<Extent>();
              items.forEachRemaining(block -> extents.add(block.extent()));
              return Iterators.of(extents);
            })
        .gather(
            "reading",
            extents -> {
              var own = new HashMap<Integer, Before>();
              earlier.put(earlier.size(), own);
              for (Extent extent : extents) {
                int file = extent.file();
                String prefix = names.size() > 1 ? names.get(file) + ":" : "";
                var none = new Extent(file, 0, 0, SymbolLines.NO_HEADER, 0, 0);
                own.putIfAbsent(file, new Before(prefix, totals.getOrDefault(file, none)));
                totals.merge(file, extent, Extent::plus);
              }
            });
    totals.values().forEach(this::checkFile);
    long blank = totals.values().stream().mapToLong(file -> file.lines() - file.sequences()).sum();
    if (blank > 0 && columns.format() == Format.LINES) {
      session
          .progress()
          .note(
              "Blank lines skipped: " + blank + ". Pass --keep-empty if they are empty sequences.");
    }
    if (totals.values().stream().anyMatch(file -> file.headings() > 0)) {
      session.progress().note("Line 1 is read as a header. Pass --no-header if it is a sequence.");
    }
    long bareIds = totals.values().stream().mapToLong(Extent::bareIds).sum();
    if (bareIds > 0) {
      session
          .progress()
          .note("Lines with an id and no symbols: " + bareIds + ". Each is an empty sequence.");
    }
    return earlier;
  }

  private void checkFile(Extent file) {
    String name = files.names().get(file.file());
    if (file.stated() != SymbolLines.NO_HEADER && file.stated() != file.sequences()) {
      throw HankeliteException.badData(
          "%s, line 1: the header states %d strings but the file has %d. Correct the header, copy"
              + " the file again if it was cut short, or pass --format lines if that line is a"
              + " sequence.",
          name, file.stated(), file.sequences());
    }
    if (file.sequences() == 0) {
      throw HankeliteException.badData(
          "%s holds no sequences. Leave it out, or make it again.", name);
    }
  }

  @Override
  public void close() {
    releases.forEach(Runnable::run);
  }
}
