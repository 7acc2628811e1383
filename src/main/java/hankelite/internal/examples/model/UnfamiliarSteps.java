package hankelite.internal.examples.model;

import hankelite.internal.exec.Engine;
import hankelite.internal.exec.Iterators;
import hankelite.internal.exec.SideResults;
import hankelite.internal.hankel.sums.Sequence;
import hankelite.internal.quality.Outliers;
import hankelite.internal.schema.Counted;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/** Watches sequences on their way to a model, for values and texts unlike those it knows. */
public record UnfamiliarSteps(FittedVectors model, SideResults<Seen> parts)
    implements Serializable {
  private static final int NAMED = 5;

  public static UnfamiliarSteps of(FittedVectors model, Engine engine) {
    return new UnfamiliarSteps(model, engine.sideResults());
  }

  /** What some sequences held: far values, and texts that the model has no input for. */
  static final class Seen implements Serializable {
    private static final long serialVersionUID = 1;

    private final Outliers values;
    private final TreeSet<String> texts = new TreeSet<>();
    private long withNewText;

    Seen(FittedVectors model) {
      values = new Outliers(model.ranges().withMargin());
    }

    void add(Sequence sequence, int width) {
      if (sequence.unseen != null) {
        withNewText++;
        name("'" + sequence.unseen.level() + "' in " + sequence.unseen.column());
      }
      for (int i = 0; sequence.inputSize == width && i < sequence.length * width; i++) {
        values.add(i % width, sequence.inputs[i], sequence.position);
      }
    }

    private void name(String text) {
      if (texts.add(text) && texts.size() > NAMED) {
        texts.pollLast();
      }
    }

    void addAll(Seen other) {
      values.merge(other.values);
      other.texts.forEach(this::name);
      withNewText += other.withNewText;
    }
  }

  /** Returns the same sequences of one partition, and hands back what it saw when they end. */
  public Iterator<Sequence> watch(Iterator<Sequence> sequences) {
    var seen = new Seen(model);
    var last = new AtomicLong(-1);

    return Iterators.from(
        () -> {
          if (!sequences.hasNext()) {
            parts.put(last.get(), seen);
            return null;
          }
          Sequence sequence = sequences.next();
          last.lazySet(sequence.position);
          seen.add(sequence, model.ranges().columns());
          return sequence;
        });
  }

  /** Returns the warnings, once the pass has ended. */
  public List<String> warnings() {
    var all = new Seen(model);
    parts.results().forEach(all::addAll);
    var warnings =
        new ArrayList<>(
            all.values.asUnfamiliar(model.columns()::inputName, model.ranges(), "step"));
    if (all.withNewText > 0) {
      warnings.add(
          "The model never saw a text of %s, such as %s. From that step on they have no prediction, and are not scored. Fit on examples that have these texts."
              .formatted(Counted.of(all.withNewText, "sequence"), String.join(", ", all.texts)));
    }
    return warnings;
  }
}
