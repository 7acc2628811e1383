package hankelite.internal.symbols.io;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import hankelite.CaseOptions;
import hankelite.HankeliteException;
import hankelite.internal.quality.AlarmRule;
import hankelite.internal.quality.Threshold;
import hankelite.internal.symbols.alarm.NormalCases;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Judge;
import hankelite.internal.symbols.model.OpenCase;
import hankelite.internal.symbols.model.Reach;
import hankelite.internal.symbols.model.Remaining;
import hankelite.model.CaseEvent;
import hankelite.model.SymbolModel;
import hankelite.model.SymbolModel.Alarm;
import hankelite.model.SymbolModel.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The struct that a spark.ml stage adds to a whole sequence, or to one event of a case. */
public final class CaseScores implements Serializable {
  private static final long serialVersionUID = 1;

  private static final StructType SEQUENCE =
      new StructType()
          .add("log_probability", DoubleType)
          .add("weight", DoubleType)
          .add("log_abs_weight", DoubleType)
          .add("worst_log_probability", DoubleType)
          .add("worst_position", IntegerType)
          .add("unknown_symbols", IntegerType)
          .add("length", IntegerType);
  private static final StructType STEP =
      new StructType()
          .add("position", LongType)
          .add("symbol", StringType)
          .add("predicted", StringType)
          .add("log_probability", DoubleType)
          .add("predicted_log_probability", DoubleType);
  private static final StructType NEXT =
      new StructType().add("symbol", StringType).add("probability", DoubleType);

  /**
   * What is asked besides the probabilities.
   *
   * @param alarms null for none
   * @param open whether cases have no end
   * @param next how many next steps to list, or 0
   * @param reach the symbols whose coming is in question, if any
   * @param remaining null unless durations are wanted
   * @param now the time by which an idle case may have stalled, if there is one
   */
  public record Questions(
      @Nullable AlarmRule alarms,
      boolean open,
      boolean perStep,
      int next,
      List<String> reach,
      @Nullable Remaining remaining,
      @Nullable Double now)
      implements Serializable {
    public StructType sequenceType() {
      StructType type = withAnswers(SEQUENCE);
      return perStep ? type.add("steps", createArrayType(STEP)) : type;
    }

    public StructType eventType() {
      return withAnswers(STEP.add("ended", BooleanType));
    }

    private StructType withAnswers(StructType scores) {
      StructType type = scores;
      if (alarms != null) {
        type =
            type.add("score", DoubleType)
                .add("alarm", IntegerType)
                .add("cause", StringType)
                .add("cause_position", LongType)
                .add("kind", StringType);
      }
      type = next > 0 ? type.add("next", createArrayType(NEXT)) : type;
      type = reach.isEmpty() ? type : type.add("reach", DoubleType);
      for (String name : remaining == null ? List.<String>of() : remaining.names()) {
        type = type.add(name, DoubleType);
      }
      return type;
    }
  }

  private final FittedAutomaton model;
  private final Questions asked;
  private final @Nullable Reach targets;
  private final @Nullable Judge judge;

  /** Does on the driver what all cases share, and refuses what the model cannot answer. */
  public CaseScores(FittedAutomaton model, Questions asked) {
    this.model = model;
    this.asked = asked;
    targets = asked.reach.isEmpty() ? null : Reach.of(model, asked.reach);
    judge = asked.alarms == null ? null : judge(model, asked.alarms, asked.now);
    if ((asked.remaining != null || asked.now != null) && model.timing().isEmpty()) {
      throw HankeliteException.usage(
          "The model knows no durations. Fit it again with durations set.");
    }
  }

  private static Judge judge(FittedAutomaton model, AlarmRule rule, @Nullable Double now) {
    NormalCases normal =
        model
            .normal()
            .orElseThrow(
                () ->
                    HankeliteException.usage(
                        "The model cannot raise alarms: it is from an earlier release, was not"
                            + " fitted to data, or had too few cases. Fit it again."));
    if (rule instanceof AlarmRule.Above above) {
      return new Judge(above.threshold(), above.threshold(), now);
    }
    double rate = ((AlarmRule.AtRate) rule).falseAlarms();
    Threshold threshold = Threshold.of(normal, rate, 0, "sequence", "the fit");
    threshold
        .warning()
        .ifPresent(
            doubt ->
                LoggerFactory.getLogger("hankelite.ml")
                    .warn("{} Set threshold to what detect then prints.", doubt));
    return Judge.of(threshold.value(), rate, now);
  }

  Questions asked() {
    return asked;
  }

  CaseOptions learned() {
    return model.columns().options();
  }

  OpenCase newCase() {
    return model.runner();
  }

  /** Returns a value of {@link Questions#sequenceType}. */
  public Row ofSequence(List<String> sequence) {
    SymbolModel.Score score = model.score(sequence);
    var cells =
        new ArrayList<@Nullable Object>(
            List.of(
                score.logProbability(),
                score.weight(),
                score.logAbsWeight(),
                score.worstLogProbability(),
                score.worstPosition(),
                score.unknownSymbols(),
                sequence.size()));
    if (asked.alarms == null && asked.next == 0 && targets == null && !asked.perStep) {
      return RowFactory.create(cells.toArray());
    }
    OpenCase running = newCase();
    var steps = new ArrayList<Row>();
    for (String symbol : sequence) {
      Step step = running.read(symbol);
      if (asked.perStep) {
        steps.add(RowFactory.create(cells(running.length(), symbol, step).toArray()));
      }
    }
    boolean open =
        asked.open || model.endings().isOpen(sequence.stream().map(CaseEvent::of).toList());
    addAlarm(running, !open, cells);
    addOutlook(running, cells);
    if (asked.perStep) {
      if (!open) {
        steps.add(RowFactory.create(cells(running.length() + 1, null, running.end()).toArray()));
      }
      cells.add(steps.toArray(Row[]::new));
    }
    return RowFactory.create(cells.toArray());
  }

  /** Reads an event into a case, and returns a value of {@link Questions#eventType}. */
  Row ofEvent(OpenCase running, CaseEvent event) {
    Step step = running.read(event);
    List<@Nullable Object> cells = cells(running.length(), event.symbol(), step);
    cells.add(false);
    addAlarm(running, /* ended= */ false, cells);
    addOutlook(running, cells);
    return RowFactory.create(cells.toArray());
  }

  /** Returns the same for a case's end, after which no step can follow. */
  Row ofEnd(OpenCase running) {
    List<@Nullable Object> cells = cells(running.length() + 1, null, running.end());
    cells.add(true);
    addAlarm(running, /* ended= */ true, cells);
    return RowFactory.create(Arrays.copyOf(cells.toArray(), asked.eventType().size()));
  }

  private static List<@Nullable Object> cells(long position, @Nullable String symbol, Step step) {
    return new ArrayList<>(
        Arrays.<@Nullable Object>asList(
            position,
            symbol,
            step.predicted().orElse(null),
            step.logProbability(),
            step.predictedLogProbability()));
  }

  private void addAlarm(OpenCase running, boolean ended, List<@Nullable Object> cells) {
    if (judge != null) {
      Alarm alarm = judge.alarm(running, /* open= */ !ended);
      cells.add(alarm.score());
      cells.add(alarm.raised() ? 1 : 0);
      cells.add(alarm.cause().orElse(null));
      cells.add(alarm.position());
      cells.add(Judge.kind(alarm));
    }
  }

  private void addOutlook(OpenCase running, List<@Nullable Object> cells) {
    if (asked.next > 0) {
      cells.add(
          running.next(asked.next).stream()
              .map(next -> RowFactory.create(next.symbol().orElse(null), next.probability()))
              .toArray(Row[]::new));
    }
    if (targets != null) {
      cells.add(running.reach(targets));
    }
    if (asked.remaining != null) {
      cells.addAll(asked.remaining.cells(running));
    }
  }
}
