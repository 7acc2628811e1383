package hankelite.cli.flags;

import hankelite.FitOptions;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.tables.InputFiles;
import hankelite.internal.io.tables.RowInput;
import hankelite.internal.io.tables.Table;
import hankelite.internal.rows.RowBlock;
import hankelite.internal.rows.SeriesColumns;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.spark.Session;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a series. */
public final class SeriesFlags {
  @Option(
      names = "--outputs",
      required = true,
      paramLabel = "COLS",
      split = ",",
      description =
          "The columns to predict. Here and below, a name may be a pattern such as 'temp*'.")
  private List<String> outputs = new ArrayList<>();

  @Option(
      names = "--inputs",
      paramLabel = "COLS",
      split = ",",
      description = "Columns known at the time predicted.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--past",
      paramLabel = "COLS",
      split = ",",
      description = "Columns known only as far as the outputs are.")
  private List<String> past = new ArrayList<>();

  @Option(
      names = "--id",
      paramLabel = "COL",
      description = "The column that separates records, or several, as in site,machine.")
  private @Nullable String id;

  @Option(
      names = "--time",
      paramLabel = "COL",
      description =
          "The column that orders rows and shows gaps, or two, as in date,clock. Default: file"
              + " order.")
  private @Nullable String time;

  @Option(
      names = "--categories",
      paramLabel = "COLS",
      split = ",",
      description = "Columns whose numbers are levels. Text always is.")
  private List<String> categories = new ArrayList<>();

  @Option(
      names = "--window",
      paramLabel = "W",
      description = "Steps that a prediction reads. fit chooses it; stats needs it.")
  private @Nullable Integer window;

  @Option(
      names = "--horizon",
      paramLabel = "H",
      description = "Steps ahead to predict. Default: 1.")
  private int horizon = 1;

  @Option(
      names = "--powers",
      paramLabel = "COL=K",
      split = ",",
      description = "Also read a column's powers up to K, such as level=3.")
  private Map<String, Integer> powers = new LinkedHashMap<>();

  @Option(
      names = "--phase",
      paramLabel = "day|week",
      split = ",",
      description = "Also read the phase of the day or week from --time.")
  private List<SeriesColumns.Cycle> phases = new ArrayList<>();

  /** A table, the roles of its columns, and its rows. */
  public record Data(Table table, SeriesColumns columns, Partitioned<RowBlock> rows) {
    /** Returns what a model must remember to read other tables on the same clock. */
    public ReadOptions reading() {
      return table.reading().overriddenBy(ReadOptions.ofTimes(null, columns.clock().zone()));
    }
  }

  public FitOptions.Builder addTo(FitOptions.Builder options) {
    Optional.ofNullable(window).ifPresent(options::window);
    return options.horizon(horizon);
  }

  public Data open(Session session, InputFiles files, ReadOptions reading) {
    var asked =
        new SeriesColumns(outputs, inputs, past, id, time, categories, horizon, powers, phases);
    Table table = Table.open(session, files, reading, RowInput.exactNames(asked));
    SeriesColumns columns = RowInput.resolve(table, asked);
    if (!columns.cycles().isEmpty()) {
      SeriesColumns local = RowInput.onLocalClock(table, columns);
      // One fixed offset only turns the phases, and later tables may well have another.
      columns = local.clock().zone() instanceof ZoneOffset ? columns : local;
    }
    return new Data(
        table, columns, RowInput.forFitting(table, columns, RowInput.expand(table, categories)));
  }
}
