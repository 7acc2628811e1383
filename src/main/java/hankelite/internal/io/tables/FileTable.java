package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Head;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.cells.Rows;
import hankelite.internal.io.cells.TypedHead;
import hankelite.internal.io.files.FileFormat;
import hankelite.internal.io.files.FileRange;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.json.JsonHead;
import hankelite.internal.io.json.JsonRows;
import hankelite.internal.io.parquet.ParquetFooter;
import hankelite.internal.io.parquet.ParquetHead;
import hankelite.internal.io.parquet.ParquetRows;
import hankelite.internal.io.text.DelimitedRows;
import hankelite.internal.io.text.FileLines;
import hankelite.internal.io.text.Layout;
import hankelite.internal.io.xes.XesHead;
import hankelite.internal.io.xes.XesRows;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.util.SerializableConfiguration;

/** A table in files. Each task works out the layout of the files that it reads. */
final class FileTable extends Table {
  /**
   * What a task needs in order to open a piece.
   *
   * @param wanted the names that tell a header from the titles above it
   * @param texts the {@link Names#key}s of the Parquet columns whose common type is text
   */
  private record Opener(
      SerializableConfiguration store,
      FileFormat format,
      ReadOptions options,
      List<String> wanted,
      List<FolderColumn> folders,
      Set<String> texts)
      implements Serializable {
    Rows open(FileRange piece, List<String> columns) {
      Source file = piece.file();
      Configuration settings = store.value();
      if (format == FileFormat.PARQUET) {
        ParquetFooter footer = ParquetFooter.of(file, settings);
        return withFolders(
            file,
            footer.names(),
            columns,
            own -> {
              Rows rows = ParquetRows.open(piece, footer, options, own, texts);
              try {
                file.requireUnchanged(settings);
              } catch (HankeliteException e) {
                rows.close();
                throw e;
              }
              return rows;
            });
      }
      FileFormat layoutOfFile = file.index() == 0 ? format : file.format(settings);
      if (layoutOfFile == FileFormat.PARQUET) {
        throw HankeliteException.badData(
            "%s is Parquet but the first input is text. Give inputs of one format.", file.name());
      }
      if ((layoutOfFile == FileFormat.XES) != (format == FileFormat.XES)) {
        throw HankeliteException.badData(
            "Only one of %s and the first input is XML. Give inputs of one format.", file.name());
      }
      if (layoutOfFile == FileFormat.XES) {
        var head = new XesHead(file, settings, options);
        return withFolders(
            file, head.names(), columns, own -> new XesRows(file, settings, head, own));
      }
      if (layoutOfFile == FileFormat.JSON_LINES) {
        var head = new JsonHead(file, settings, options);
        return withFolders(file, head.names(), columns, own -> json(piece, head, own));
      }
      Layout layout = Layout.of(file, settings, options, wanted);
      return withFolders(file, layout.names(), columns, own -> delimited(piece, layout, own));
    }

    /** Returns a file's columns. Any line of JSON may add one, so those are all read. */
    List<String> names(Source file) {
      Configuration settings = store.value();
      return switch (format == FileFormat.PARQUET ? format : file.format(settings)) {
        case PARQUET -> ParquetFooter.of(file, settings).names();
        case JSON_LINES -> {
          try (var lines = new FileLines(FileRange.whole(file), settings, options)) {
            yield List.copyOf(JsonHead.everyName(lines));
          }
        }
        case XES -> new XesHead(file, settings, options).names();
        default -> Layout.of(file, settings, options, wanted).names();
      };
    }

    private Rows withFolders(
        Source file, List<String> held, List<String> columns, Function<List<String>, Rows> opener) {
      return FolderRows.open(file, columns, absent(folders, held), options, opener);
    }

    private Rows json(FileRange piece, JsonHead head, List<String> columns) {
      // A field may be absent, but a file with none of them is another kind of file.
      if (!columns.isEmpty() && columns.stream().allMatch(c -> Names.find(head.names(), c) < 0)) {
        throw Names.unknown(head.names(), columns.get(0), piece.file().name());
      }
      return new JsonRows(head, columns, new FileLines(piece, store.value(), options));
    }

    private Rows delimited(FileRange piece, Layout layout, List<String> columns) {
      int[] places =
          Names.bind(/* columns= */ layout.names(), /* names= */ columns, piece.file().name());
      return new DelimitedRows(layout, places, new FileLines(piece, store.value(), options));
    }
  }

  private final Session session;
  private final InputFiles files;
  private final Opener opener;
  private final boolean spansLines;

  /** About how large the data is unpacked, which decides whether Spark reads it. */
  final long bytes;

  private FileTable(
      Session session, InputFiles files, Opener opener, Head head, boolean spansLines) {
    super(head, files.sources().get(0).name(), opener.options, session.progress());
    this.session = session;
    this.files = files;
    this.opener = opener;
    this.bytes = (long) (files.bytes() * head.expansion());
    this.spansLines = spansLines;
  }

  static Table create(Session session, InputFiles files, ReadOptions options, List<String> wanted) {
    Source first = files.sources().get(0);
    Configuration settings = files.settings();
    List<FolderColumn> folders = FolderColumn.of(files.sources());
    List<String> asked = Names.parts(folders.stream().map(FolderColumn::name).toList(), wanted);
    List<String> inHeader =
        asked.stream().filter(name -> FolderColumn.find(folders, name) == null).toList();
    Head head =
        switch (files.format()) {
          case DELIMITED -> Layout.of(first, settings, options, inHeader);
          case JSON_LINES -> new JsonHead(first, settings, options);
          case PARQUET -> ParquetHead.of(files.sources(), session, options);
          case XES -> new XesHead(first, settings, options);
          case SPARK_SOURCE -> throw new IllegalArgumentException("A source has no files to open");
        };
    if (head instanceof Layout layout && layout.skipsData()) {
      session
          .progress()
          .warn(
              "--skip-rows "
                  + options.rowsToSkip()
                  + " leaves out rows of "
                  + first.name()
                  + " that look like data. If they are, pass a smaller number, such as --skip-rows"
                  + " 0.");
    }
    var store = new SerializableConfiguration(settings);
    Set<String> texts = head instanceof TypedHead typed ? typed.texts() : Set.of();
    return new FileTable(
        session,
        files,
        new Opener(store, files.format(), options, inHeader, folders, texts),
        new FolderHead(
            head, absent(folders, head.names()), carried(folders, files, asked), options),
        head instanceof XesHead || (head instanceof Layout layout && layout.spansLines()));
  }

  /** Returns the folders' columns that a file does not hold itself. */
  private static List<FolderColumn> absent(List<FolderColumn> folders, List<String> held) {
    return folders.stream().filter(folder -> Names.find(held, folder.name()) < 0).toList();
  }

  /** Returns the folders' columns that belong to the table, or that are asked for. */
  private static Set<String> carried(
      List<FolderColumn> folders, InputFiles files, List<String> wanted) {
    return folders.stream()
        .filter(folder -> files.isPartitionedBy(folder) || Names.find(wanted, folder.name()) >= 0)
        .map(FolderColumn::name)
        .collect(Collectors.toSet());
  }

  @Override
  public Map<String, String> laterColumns() {
    var later = new LinkedHashMap<String, String>();
    if (files.sources().size() > 1 || opener.format == FileFormat.JSON_LINES) {
      Opener task = opener;
      files
          .pieces(engine(), file -> false)
          .map(pieces -> firstFileOfEachColumn(task, pieces))
          .gather("reading headers", columns -> columns.forEach(later::putIfAbsent));
      later.keySet().removeIf(this::has);
    }
    return later;
  }

  private static Map<String, String> firstFileOfEachColumn(Opener opener, List<FileRange> pieces) {
    var columns = new LinkedHashMap<String, String>();
    for (FileRange piece : pieces) {
      opener.names(piece.file()).forEach(name -> columns.putIfAbsent(name, piece.file().name()));
    }
    return columns;
  }

  @Override
  public boolean isSparse() {
    return opener.format == FileFormat.XES || opener.format == FileFormat.JSON_LINES;
  }

  @Override
  public Engine engine() {
    return session.engine(bytes);
  }

  @Override
  public String describe(long position) {
    return files.describe(position, opener.options);
  }

  @Override
  Partitioned<Rows> pieces(List<String> columns) {
    List<String> names = columns.stream().map(this::resolve).toList();
    Opener task = opener;
    return files
        .pieces(
            engine(),
            file ->
                task.format == FileFormat.PARQUET || (file.splittable(task.options) && !spansLines))
        .transform(
            (partition, pieces) ->
                FileRange.openEach(
                    pieces.next(), task.store.value(), piece -> task.open(piece, names)));
  }
}
