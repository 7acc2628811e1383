package hankelite.internal.examples.learn;

import hankelite.internal.examples.model.ExampleColumns;
import hankelite.internal.exec.Partitioned;
import hankelite.internal.hankel.sums.Batch;
import hankelite.internal.hankel.sums.ExampleSurvey;
import hankelite.internal.quality.Spike;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** The spikes among the steps of some examples, and among their outputs. */
record SpikedExamples(List<Spike> inputs, List<Spike> outputs) implements Serializable {
  static SpikedExamples of(Partitioned<Batch> raw, ExampleSurvey survey) {
    return new SpikedExamples(
        Spike.in(raw, survey.inputValues(), Batch::showInputs),
        Spike.in(raw, survey.outputValues(), Batch::showOutputs));
  }

  boolean isEmpty() {
    return inputs.isEmpty() && outputs.isEmpty();
  }

  /** Returns the sequences that have no spike. */
  Partitioned<Batch> leftOutOf(Partitioned<Batch> raw) {
    return raw.map(batch -> batch.without(inputs, outputs)).filter(batch -> batch.count() > 0);
  }

  /** Names the first spike of each column, and says what became of them in a closing clause. */
  List<String> warnings(ExampleColumns columns, LongFunction<String> describe, String outcome) {
    return Stream.concat(
            inputs.stream().map(far -> far.describe(columns.inputName(far.column()), describe)),
            outputs.stream().map(far -> far.describe(columns.outputName(far.column()), describe)))
        .map(found -> found + ", " + outcome)
        .toList();
  }
}
