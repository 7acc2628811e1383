package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.exec.Progress;
import hankelite.internal.io.cells.CellKind;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.cells.Cursor;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.cells.Joined;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.files.Closing;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Rows with named columns, from delimited text, JSON Lines, Parquet, XES or a data frame. */
public abstract class Table {
  /** Turns one partition's rows into items, lazily where it can. It may run more than once. */
  @FunctionalInterface
  public interface Reader<R> extends Serializable {
    Iterator<R> read(int partition, Cursor rows);
  }

  private final Head head;
  private final String name;
  private final ReadOptions options;
  private final Progress progress;
  private final Map<List<String>, Timeline> timelines = new HashMap<>();

  Table(Head head, String name, ReadOptions options, Progress progress) {
    this.options = options;
    this.progress = progress;
    this.head = head;
    this.name = name;
  }

  /**
   * Opens files, reading only the start of the first.
   *
   * @param wantedColumns names that tell a header from the titles above it; it may be empty
   */
  public static Table open(
      Session session, InputFiles files, ReadOptions options, List<String> wantedColumns) {
    SparkSource source = files.sparkSource();
    return source != null
        ? new SourceTable(session.sparkEngine(), source, options, files.partitions())
        : FileTable.create(session, files, options, List.copyOf(wantedColumns));
  }

  /** Returns a data frame's rows, in the order of its partitions, which may not change. */
  public static Table of(Session session, Dataset<Row> frame, ReadOptions options) {
    return new FrameTable(
        session.sparkEngine(), frame, List.of(frame.columns()), options, /* orderMatters= */ true);
  }

  /** Returns some of its columns, each under a role's name. Messages keep the frame's own. */
  public static Table of(Session session, Dataset<Row> frame, Map<String, String> columnOfRole) {
    List<String> roles = List.copyOf(columnOfRole.keySet());
    return new FrameTable(
        session.sparkEngine(),
        frame.select(
            roles.stream()
                .map(role -> column(frame, Objects.requireNonNull(columnOfRole.get(role))).as(role))
                .toArray(org.apache.spark.sql.Column[]::new)),
        roles.stream().map(columnOfRole::get).toList(),
        ReadOptions.DEFAULT,
        /* orderMatters= */ false);
  }

  /** Returns the place of a data frame's column, and refuses an unknown one. */
  public static int place(StructType schema, String column) {
    return Names.require(List.of(schema.fieldNames()), column, FrameTable.NAME);
  }

  /** Returns the places of the columns that some names stand for, and refuses an unknown one. */
  public static int[] places(StructType schema, List<String> names) {
    return Names.parts(List.of(schema.fieldNames()), names).stream()
        .mapToInt(name -> place(schema, name))
        .toArray();
  }

  /** Returns a data frame's column, whatever characters its name holds. */
  public static org.apache.spark.sql.Column column(Dataset<?> frame, String column) {
    return frame.col("`" + frame.columns()[place(frame.schema(), column)].replace("`", "``") + "`");
  }

  /** Returns the columns that an output carries over, as the first file spells them. */
  public List<String> columns() {
    return head.names().stream().filter(this::isCarried).toList();
  }

  private boolean isCarried(String column) {
    return !head.unreadable().containsKey(column) && !head.onlyByName(column);
  }

  public boolean has(String column) {
    return Names.find(head.names(), column) >= 0;
  }

  /** Returns the table's own spelling of a name, and refuses an unknown or unreadable column. */
  public String resolve(String column) {
    String own = head.names().get(Names.require(head.names(), column, name));
    String problem = head.unreadable().get(own);
    if (problem != null) {
      throw Names.unreadable(name, own, problem);
    }
    return own;
  }

  /** Returns the columns that the name of an id or a time stands for, as the table spells them. */
  public List<String> parts(String key) {
    List<String> parts = Names.parts(head.names(), key).stream().map(this::resolve).toList();
    if (Set.copyOf(parts).size() < parts.size()) {
      throw HankeliteException.usage("%s names one column twice.", Names.quote(key));
    }
    return parts;
  }

  /** Returns the table's own spelling of such a name. */
  public String resolveKey(String key) {
    return String.join(",", parts(key));
  }

  /** Returns the {@link #parts} of a name as an output carries them over. */
  public List<Column> keyColumns(String key) {
    return parts(key).stream().map(column -> head.column(head.names().indexOf(column))).toList();
  }

  /** Returns what is known of a column of times, in the records of an id if there is one. */
  public Timeline timeline(@Nullable String id, String time) {
    return timelines.computeIfAbsent(
        Stream.of(time, id).filter(Objects::nonNull).map(this::resolveKey).toList(),
        columns -> new Timeline(this, columns));
  }

  /** Returns what a column holds, going by the schema or by the first rows. */
  public CellKind kind(String column) {
    return head.kind(head.names().indexOf(resolve(column)));
  }

  /**
   * Returns the {@link #columns}, for an output that carries over their {@link Cursor#cell} values.
   * It warns of any that cannot be read.
   */
  public List<Column> schema() {
    head.unreadable()
        .forEach(
            (column, problem) ->
                progress.warn(
                    "the output leaves out the column %s, which %s"
                        .formatted(Names.quote(column), problem)));
    List<String> names = head.names();
    return IntStream.range(0, names.size())
        .filter(column -> isCarried(names.get(column)))
        .mapToObj(head::column)
        .toList();
  }

  /** Says whether its rows name their own columns, so that one may be absent from all of them. */
  public boolean isSparse() {
    return false;
  }

  /** Refuses rows that have no order of their own, for a reader that has no time to go by. */
  public void requireOrder() {}

  /** Returns the columns that the table's start lacks, each with the first file that has it. */
  public Map<String, String> laterColumns() {
    return Map.of();
  }

  public abstract Engine engine();

  /** Returns how its cells are read. */
  public ReadOptions reading() {
    return options;
  }

  /** Names the file and line of a {@link Cursor#position}. It reads the file, so it is slow. */
  public abstract String describe(long position);

  /**
   * Reads some columns, which bind by name in each file. Partitions come in input order. The name
   * of an id or a time may stand for several columns.
   */
  public <R> Partitioned<R> read(List<String> columns, Reader<R> reader) {
    var joined = Joined.of(head.names(), columns);
    List<String> names = joined.columns().stream().map(this::shown).toList();
    return pieces(joined.columns())
        .transform(
            (partition, pieces) -> {
              var rows = new Cursor(names, joined, pieces);
              return Closing.after(() -> reader.read(partition, rows), rows::close);
            });
  }

  /** Returns what messages call a column. */
  String shown(String column) {
    return resolve(column);
  }

  /** Returns the pieces of each partition, each opened on these columns once it is asked for. */
  abstract Partitioned<Rows> pieces(List<String> columns);
}
