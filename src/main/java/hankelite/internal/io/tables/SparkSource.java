package hankelite.internal.io.tables;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.files.Listing;
import hankelite.internal.io.files.PartitionFolders;
import hankelite.internal.io.files.Source;
import hankelite.internal.io.files.TableLogs;
import hankelite.internal.io.parquet.SparkParquet;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.spark.Storage;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/**
 * A table that one of Spark's sources has opened, as {@code --source} and {@code --table} ask.
 *
 * @param name what messages call it
 * @param listed whether it is plain files, whose names give its rows an order
 */
record SparkSource(String name, Dataset<Row> frame, boolean listed) {
  /** Spark 3.5 would otherwise refuse the old dates of a file that another program wrote. */
  private static final Map<String, String> OLD_DATES =
      Map.of(
          "datetimeRebaseMode", SparkParquet.GREGORIAN, "int96RebaseMode", SparkParquet.GREGORIAN);

  /** Opens a table whose source knows which files belong to it. */
  static SparkSource ofPaths(Session session, String source, List<String> typed) {
    String format = source.toLowerCase(Locale.ROOT);
    String[] all =
        typed.stream()
            .map(path -> Storage.locate(session, path).toString())
            .distinct()
            .toArray(String[]::new);
    try {
      DataFrameReader reader = Connectors.spark(session, format).read().format(source);
      return checked(
          session, name(typed), all.length == 1 ? reader.load(all[0]) : reader.load(all));
    } catch (Exception | LinkageError | ServiceConfigurationError e) {
      throw failure(name(typed), format, e);
    }
  }

  private static String name(List<String> typed) {
    return Redaction.of(StringUtils.stripEnd(typed.get(0), "/"))
        + (typed.size() > 1 ? " and the other inputs" : "");
  }

  /**
   * Has Spark decode files that we have found. Its own search would skip subfolders, take
   * unfinished files, and read the partition 007 as 7.
   */
  static SparkSource ofFiles(Session session, String format, List<String> typed, InputFiles files) {
    String[] literal =
        files.sources().stream()
            .map(file -> file.path().toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
            .toArray(String[]::new);
    try {
      Dataset<Row> frame = session.spark().read().format(format).options(OLD_DATES).load(literal);
      requireAll(files.sources().stream().map(Source::path).toList(), frame.inputFiles());
      for (FolderColumn folder : FolderColumn.of(files.sources())) {
        if (files.isPartitionedBy(folder)
            && Names.find(List.of(frame.columns()), folder.name()) < 0) {
          frame = frame.withColumn(folder.name(), FolderValue.column(folder));
        }
      }
      return new SparkSource(name(typed), frame, /* listed= */ true);
    } catch (Exception | LinkageError | ServiceConfigurationError e) {
      throw failure(name(typed), format, e);
    }
  }

  private static void requireAll(List<Path> wanted, String[] read) {
    Set<Path> found = Arrays.stream(read).map(SparkSource::path).collect(Collectors.toSet());
    for (Path file : wanted) {
      if (!found.contains(file)) {
        throw HankeliteException.badData(
            "Spark would leave out %s, since its name starts with _ or a dot. Rename it.",
            Redaction.of(Listing.show(file)));
      }
    }
  }

  /** Returns the files that a stream has committed, by partition and then in the order written. */
  static List<FileStatus> filesOfStream(Session session, String typed) {
    Path folder = Storage.locate(session, typed);
    var found = new ArrayList<FileStatus>();
    try {
      // Every source of files reads the log alike, and this one opens no file to find its columns.
      for (HadoopFsRelation log : relations(session.spark().read().text(folder.toString()))) {
        for (String file : log.inputFiles()) {
          found.add(Storage.fileSystem(session.hadoop(), folder).getFileStatus(path(file)));
        }
      }
    } catch (Exception | LinkageError e) {
      throw failure(name(List.of(typed)), null, e);
    }
    found.removeIf(file -> file.getLen() == 0);
    if (found.isEmpty()) {
      throw HankeliteException.badData(
          "%s holds no rows that its stream has committed. Run again once it has.",
          Redaction.of(typed));
    }
    found.sort(
        Comparator.comparing(file -> PartitionFolders.sortKey(file.getPath().getParent(), true)));
    return found;
  }

  private static List<HadoopFsRelation> relations(Dataset<Row> frame) {
    var relations = new ArrayList<HadoopFsRelation>();
    frame
        .queryExecution()
        .analyzed()
        .foreach(
            step -> {
              if (step instanceof LogicalRelation read
                  && read.relation() instanceof HadoopFsRelation files) {
                relations.add(files);
              }
              return BoxedUnit.UNIT;
            });
    return relations;
  }

  /** Refuses a frame that takes plain files otherwise than {@code --input} would. */
  private static SparkSource checked(Session session, String name, Dataset<Row> frame) {
    var logs = new TableLogs(session.hadoop());
    var listing = new Listing(session.hadoop());
    for (HadoopFsRelation files : relations(frame)) {
      if (files.location() instanceof InMemoryFileIndex
          || files.location() instanceof CatalogFileIndex) {
        Arrays.stream(files.inputFiles()).map(SparkSource::path).forEach(logs::refuseAbove);
        Arrays.stream(files.inputFiles())
            .map(SparkSource::path)
            .forEach(listing::refuseUncommitted);
      }
    }
    return new SparkSource(name, frame, /* listed= */ false);
  }

  /** Says whether the rows have an order: that of listed files, or of one file to a partition. */
  boolean hasOrder() {
    String[] files = frame.inputFiles();
    long partitions =
        Arrays.stream(files).map(file -> PartitionFolders.values(path(file))).distinct().count();
    return listed || (files.length > 0 && partitions == files.length);
  }

  /** Returns the files that Spark lists, and the folder that a catalog gives for the table. */
  List<String> places(Session session, String table) {
    var places = new ArrayList<String>();
    try {
      places.addAll(List.of(frame.inputFiles()));
    } catch (Exception | LinkageError e) {
      throw failure(name, null, e);
    }
    try {
      session.spark().sql("DESCRIBE EXTENDED " + table).collectAsList().stream()
          .filter(row -> row.getString(0).equals("Location") && row.getString(1).contains("/"))
          .forEach(row -> places.add(row.getString(1)));
    } catch (Exception e) {
      // Files that are named as a table have no description.
    }
    return places.stream().map(place -> Listing.show(path(place))).toList();
  }

  static SparkSource ofCatalog(Session session, @Nullable String source, String table) {
    String format = source == null ? null : source.toLowerCase(Locale.ROOT);
    String name = Redaction.of(table);
    try {
      return checked(session, name, Connectors.spark(session, format).table(table));
    } catch (Exception | LinkageError | ServiceConfigurationError e) {
      throw failure(name, format, e);
    }
  }

  /** Returns the path of a file as Spark names it, which for most sources is as a URI. */
  static Path path(String file) {
    try {
      return new Path(new URI(file));
    } catch (URISyntaxException e) {
      return new Path(file);
    }
  }

  /** Returns the refusal for a table that Spark could not open or read. */
  static HankeliteException failure(String name, @Nullable String format, Throwable cause) {
    HankeliteException refusal = ExceptionUtils.throwableOfType(cause, HankeliteException.class);
    if (refusal != null) {
      return refusal;
    }
    List<Throwable> chain = ExceptionUtils.getThrowableList(cause);
    // A failed job only wraps what went wrong in its task.
    Throwable telling =
        chain.stream()
            .filter(link -> !String.valueOf(link.getMessage()).startsWith("Job aborted"))
            .findFirst()
            .orElse(cause);
    String reason = String.valueOf(telling.getMessage()).lines().findFirst().orElse("");
    return HankeliteException.badData(
        "Spark cannot read %s. %s Spark said: %s",
        name, Connectors.remedy(format, chain), Redaction.of(reason));
  }
}
