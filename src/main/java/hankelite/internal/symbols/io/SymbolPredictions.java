package hankelite.internal.symbols.io;

import hankelite.internal.exec.Partitioned;
import hankelite.internal.io.cells.Column;
import hankelite.internal.io.tables.Predictions;
import hankelite.internal.symbols.model.FittedAutomaton;
import hankelite.internal.symbols.model.Sequences;
import hankelite.model.CaseEvent;
import hankelite.model.SymbolModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables that {@code predict} writes for a symbol model. */
public final class SymbolPredictions {
  private static final List<Column> PER_SEQUENCE =
      List.of(
          Column.text("id"),
          Column.number("log_probability"),
          Column.number("weight"),
          Column.number("log_abs_weight"),
          Column.number("worst_log_probability"),
          Column.whole("worst_position"),
          Column.whole("unknown_symbols"),
          Column.whole("length"));
  private static final List<Column> PER_STEP =
      List.of(
          Column.text("id"),
          Column.whole("position"),
          Column.text("symbol"),
          Column.text("predicted"),
          Column.number("log_probability"),
          Column.number("predicted_log_probability"));

  private SymbolPredictions() {}

  public static Predictions of(
      FittedAutomaton model, Partitioned<Sequences> blocks, boolean perStep) {
    return new Predictions(
        perStep ? PER_STEP : PER_SEQUENCE, blocks.map(block -> rows(model, block, perStep)));
  }

  /** Returns a row for each sequence, or for each of its steps. */
  private static List<Object[]> rows(FittedAutomaton model, Sequences block, boolean perStep) {
    var rows = new ArrayList<Object[]>();
    for (int i = 0; i < block.size(); i++) {
      if (perStep) {
        addSteps(model, block.id(i), block.events(i), rows);
      } else {
        rows.add(score(model, block.id(i), block.events(i)));
      }
    }
    return rows;
  }

  private static Object[] score(FittedAutomaton model, String id, List<CaseEvent> sequence) {
    SymbolModel.Score score = model.scoreOf(sequence);
    return new Object[] {
      id,
      score.logProbability(),
      finiteOrBlank(score.weight()),
      finiteOrBlank(score.logAbsWeight()),
      score.worstLogProbability(),
      (long) score.worstPosition(),
      (long) score.unknownSymbols(),
      (long) sequence.size()
    };
  }

  /** A weight of 0 has no logarithm, a diverging one overflows, and JSON has no infinities. */
  private static @Nullable Double finiteOrBlank(double value) {
    return Double.isFinite(value) ? value : null;
  }

  private static void addSteps(
      FittedAutomaton model, String id, List<CaseEvent> sequence, List<Object[]> rows) {
    List<SymbolModel.Step> steps = model.stepsOf(sequence);
    for (int t = 0; t < steps.size(); t++) {
      SymbolModel.Step step = steps.get(t);
      rows.add(
          new Object[] {
            id,
            t + 1L,
            t < sequence.size() ? sequence.get(t).symbol() : null,
            step.predicted().orElse(null),
            step.logProbability(),
            step.predictedLogProbability()
          });
    }
  }
}
