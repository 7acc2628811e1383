package hankelite.internal.kind;

import hankelite.HankeliteException;
import hankelite.internal.report.Html;
import hankelite.internal.report.PredictionSection;
import hankelite.internal.store.Codec;
import hankelite.model.FittedModel;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * All that the commands, the files and the report need to know about one kind of model. Only {@link
 * #jobs} and {@link #follow} may touch Spark or Hadoop, so that models load where those are absent.
 */
public interface ModelKind<M extends FittedModel> extends Codec<M> {
  /** Returns the flags that it honors, of those that not every kind does. */
  Set<String> flags();

  /** Returns the work that a model can do on some input. */
  Jobs jobs(M model, Request request);

  /** Raises alarms on rows as they arrive, if this kind can. */
  default Detection.Result follow(M model, Detection asked, Pipe pipe) {
    throw HankeliteException.usage("A model of %s raises no alarms.", name());
  }

  /** Returns its own sections of a report that has no input. */
  default Html sections(M model) {
    return PredictionSection.WITHOUT_INPUT;
  }

  /** What a model can be taken away as. */
  enum ExportFormat {
    LINEAR,
    PYTHON
  }

  /**
   * Returns a file for other tools, if this kind has any. {@code at} sets columns to steady values.
   */
  default Optional<String> export(
      M model, ExportFormat format, Map<String, String> at, Consumer<String> warn) {
    return Optional.empty();
  }

  /** Returns a Graphviz drawing, if such a model can be drawn. */
  default Optional<String> dot(M model) {
    return Optional.empty();
  }
}
