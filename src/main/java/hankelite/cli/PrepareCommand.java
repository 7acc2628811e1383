package hankelite.cli;

import hankelite.HankeliteException;
import hankelite.cli.flags.InputFlags;
import hankelite.cli.flags.IntervalFlags;
import hankelite.cli.flags.ReadFlags;
import hankelite.cli.job.JobCommand;
import hankelite.cli.job.Writes;
import hankelite.internal.io.cells.Names;
import hankelite.internal.io.prepare.Aggregate;
import hankelite.internal.io.prepare.Preparation;
import hankelite.internal.io.prepare.PrepareOptions;
import hankelite.internal.io.prepare.Prepared;
import hankelite.internal.io.prepare.Prepared.Changes;
import hankelite.internal.io.tables.Bounds;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.Counted;
import hankelite.internal.schema.Interval;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Session;
import hankelite.internal.store.Json;
import hankelite.internal.time.Width;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "prepare",
    description = "Turn a raw export into one row for each id and interval.",
    footerHeading = "%nExample:%n",
    footer = {
      "  hankelite prepare --input export.csv --time time --tag tag --value value \\",
      "    --interval 1min --fill 5 --drop-spikes --output plant.csv"
    })
final class PrepareCommand extends JobCommand {

  @Mixin private InputFlags input;

  @Writes(Writes.Kind.TABLE)
  @Option(
      names = "--output",
      required = true,
      paramLabel = "PATH",
      description = "A .csv or .jsonl file, or else a Parquet directory.")
  private String output;

  @Option(
      names = "--time",
      required = true,
      paramLabel = "COL",
      description = "The column of times, or two, as in date,clock.")
  private String time;

  @Option(
      names = "--interval",
      required = true,
      paramLabel = "DURATION",
      description =
          "The step of the output, such as 10s, 1min, 1d or 1mo. A number if the times are.")
  private String interval;

  @Option(
      names = "--id",
      paramLabel = "COL",
      description = "The column that separates records, or several, as in store,item.")
  private @Nullable String id;

  @Option(
      names = "--tag",
      paramLabel = "COL",
      description = "The column that names each row's sensor. Each tag becomes a column.")
  private @Nullable String tag;

  @Option(names = "--value", paramLabel = "COL", description = "The column of the tags' values.")
  private @Nullable String value;

  @Option(
      names = "--aggregate",
      paramLabel = "HOW",
      description =
          "How an interval's numbers combine: mean, sum, min, max, last or count; by column as in"
              + " sold=sum,price=mean. Default: mean.")
  private List<String> aggregates = new ArrayList<>();

  @Option(
      names = "--fill",
      paramLabel = "N",
      description = "Hold a value over up to this many empty intervals. Default: 0.")
  private int fill;

  @Option(
      names = "--drop-spikes",
      description = "Drop values that lie far from their neighbors' median.")
  private boolean dropSpikes;

  @Option(
      names = "--categories",
      paramLabel = "COLS",
      split = ",",
      description = "Tags or columns whose numbers are levels, and are not averaged.")
  private List<String> categories = new ArrayList<>();

  @Option(names = "--json", description = "Print the counts as JSON.")
  private boolean json;

  @Mixin private IntervalFlags period;
  @Mixin private ReadFlags reading;

  @Override
  public void checkUsage() {
    if ((tag == null) != (value == null)) {
      throw HankeliteException.usage(
          "--tag and --value go together. Pass both, or neither if each sensor has a column.");
    }
    if (fill < 0) {
      throw HankeliteException.usage("--fill takes 0 or more intervals, not %d.", fill);
    }
  }

  @Override
  public void run(Session session, PrintWriter out) {
    Width width = Width.parse(interval);
    Aggregate.Choice choice = Aggregate.Choice.parse(aggregates);
    ReadOptions options = reading.options();
    InputFiles files = input.filesWarningOfFlags(session);

    List<String> named = Stream.of(time, id, tag, value).filter(Objects::nonNull).toList();
    Table table = Table.open(session, files, options, named);
    List<String> used = named.stream().flatMap(name -> table.parts(name).stream()).toList();
    if (Set.copyOf(used).size() < used.size()) {
      throw HankeliteException.usage("--time, --id, --tag and --value each need their own column.");
    }
    Interval kept = period.interval(table.timeline(id, time).localReading());
    Bounds.check(table, time, kept);
    var recipe =
        new PrepareOptions(
            table.resolveKey(time),
            id == null ? null : table.resolveKey(id),
            tag == null ? null : table.resolve(tag),
            value == null ? null : table.resolve(value),
            categories,
            width,
            choice,
            fill,
            dropSpikes,
            kept);
    Prepared prepared = new Preparation(session, table, recipe).write(output);
    if (json) {
      out.println(Json.text(figures(prepared)));
    } else {
      print(prepared, out);
    }
  }

  private static Map<String, Object> figures(Prepared prepared) {
    var columns = new LinkedHashMap<String, Object>();
    for (Changes column : prepared.columns()) {
      var figures =
          new LinkedHashMap<String, Object>(Map.of("holds", column.numeric() ? "numbers" : "text"));
      figures.putAll(column.counts());
      columns.put(column.name(), figures);
    }
    var figures = new LinkedHashMap<String, Object>();
    figures.put("input_rows", prepared.inputRows());
    figures.put("stray_rows", prepared.strayRows());
    figures.put("rows", prepared.rows());
    figures.put("ids", prepared.ids());
    figures.put("first", prepared.first());
    figures.put("last", prepared.last());
    figures.put("columns", columns);
    return figures;
  }

  private void print(Prepared prepared, PrintWriter out) {
    out.printf(
        "Read %s, and wrote %s%s to %s, from %s to %s%n",
        Counted.of(prepared.inputRows(), "row"),
        Counted.of(prepared.rows(), "row"),
        id == null ? "" : " of " + Counted.of(prepared.ids(), "id"),
        Redaction.of(output),
        prepared.first(),
        prepared.last());
    for (Changes column : prepared.columns()) {
      var done = new ArrayList<String>();
      done.add(
          Counted.of(
              column.values(),
              column.aggregate() == Aggregate.COUNT
                  ? "value"
                  : column.numeric() ? "number" : "text value"));
      tell(done, column.blank(), "blank cell", "");
      tell(done, column.text(), "text cell", " left out");
      tell(done, column.spikes(), "spike", " dropped");
      tell(
          done,
          column.merged(),
          "value",
          " "
              + column.aggregate().merging
              + (column.repeats() > 0
                  ? " (" + Counted.of(column.repeats(), "repeated time") + ")"
                  : ""));
      tell(
          done,
          column.filled(),
          "interval",
          column.aggregate().startsAtZero() ? " set to 0" : " filled");
      tell(done, column.empty(), "interval", " left empty");
      out.println("  " + Names.quote(column.name()) + ": " + String.join("; ", done));
    }
  }

  private static void tell(List<String> done, long count, String noun, String what) {
    if (count > 0) {
      done.add(Counted.of(count, noun) + what);
    }
  }
}
