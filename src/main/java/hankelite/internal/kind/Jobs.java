package hankelite.internal.kind;

import hankelite.internal.io.tables.Predictions;
import hankelite.internal.quality.Evaluation;
import hankelite.internal.report.Measurement;
import java.util.List;
import java.util.function.Consumer;

/** The work that one model can do on one input. Warnings go to the session's progress. */
public interface Jobs {
  /**
   * Hands the predictions over while their input is open, and returns what else to tell of them.
   */
  List<String> predict(Consumer<Predictions> write);

  /** Hands scores and alarms over likewise. Only kinds with {@link Detection#FLAG} are asked. */
  default Detection.Result detect(Detection asked, Detection.Tables wanted) {
    throw new UnsupportedOperationException("This kind of model raises no alarms");
  }

  /** Predicts for prefixes. Only kinds with {@code --next} among their flags are asked. */
  default List<String> lookAhead(PrefixQuery asked, Consumer<Predictions> write) {
    throw new UnsupportedOperationException("This kind of model has no open cases");
  }

  Evaluation evaluate();

  /** Evaluates, and hands over each id's scores. Only kinds with {@code --scores} are asked. */
  default Evaluation evaluate(Consumer<Predictions> scores) {
    throw new UnsupportedOperationException("This kind of model scores no ids");
  }

  /** Evaluates, and gathers what a report draws. */
  Measurement measure();
}
