package hankelite.internal.data;

import hankelite.HankeliteException;
import hankelite.internal.data.InputFiles.Format;
import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.util.SerializableConfiguration;

/** A table in files. Each task works out the layout of the files that it reads. */
final class FileTable extends Table {
  /** What a task needs in order to open a piece. */
  private record Opener(
      SerializableConfiguration store, Format format, ReadOptions options, List<String> wanted)
      implements Serializable {
    Rows open(Piece piece, List<String> columns) {
      Source file = piece.file();
      Configuration settings = store.value();
      if (format == Format.PARQUET) {
        return ParquetRows.open(piece, settings, options, columns);
      }
      Format own = file.index() == 0 ? format : file.format(settings);
      if (own == Format.PARQUET) {
        throw HankeliteException.badData(
            "%s is Parquet but the first input is text. Give inputs of one format.", file.name());
      }
      if (own == Format.JSON_LINES) {
        var head = new JsonHead(file, settings, options);
        // A field may be absent, but a file with none of them is another kind of file.
        if (!columns.isEmpty() && columns.stream().allMatch(c -> Names.find(head.names(), c) < 0)) {
          throw Names.unknown(head.names(), columns.get(0), file.name());
        }
        return new JsonRows(head, columns, new Lines(piece, settings, options));
      }
      Layout layout = Layout.of(file, settings, options, wanted);
      int[] places = Names.bind(/* columns= */ layout.names(), /* names= */ columns, file.name());
      return new DelimitedRows(layout, places, new Lines(piece, settings, options));
    }
  }

  private final Session session;
  private final InputFiles files;
  private final Opener opener;
  private final boolean spansLines;
  private final long bytes;

  private FileTable(Session session, InputFiles files, Opener opener, Head head) {
    super(head, files.sources().get(0).name());
    this.session = session;
    this.files = files;
    this.opener = opener;
    this.bytes = (long) (files.bytes() * head.expansion());
    this.spansLines = head instanceof Layout layout && layout.spansLines();
  }

  static Table create(Session session, InputFiles files, ReadOptions options, List<String> wanted) {
    Source first = files.sources().get(0);
    Configuration settings = files.settings();
    Head head =
        switch (files.format()) {
          case DELIMITED -> Layout.of(first, settings, options, wanted);
          case JSON_LINES -> new JsonHead(first, settings, options);
          case PARQUET -> ParquetRows.head(first, settings);
        };
    var store = new SerializableConfiguration(settings);
    return new FileTable(session, files, new Opener(store, files.format(), options, wanted), head);
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public Engine engine() {
    return session.engine(bytes());
  }

  @Override
  public String describe(long position) {
    return files.describe(position, opener.options);
  }

  @Override
  public <R> Partitioned<R> read(List<String> columns, Reader<R> reader) {
    List<String> names = columns.stream().map(this::resolve).toList();
    Opener task = opener;
    return files
        .pieces(
            engine(),
            file -> task.format == Format.PARQUET || (file.splittable(task.options) && !spansLines))
        .transform(
            (partition, pieces) ->
                run(
                    reader,
                    partition,
                    names,
                    Iterators.map(pieces.next().iterator(), piece -> task.open(piece, names))));
  }
}
