package hankelite.internal.series.steps;

import java.io.Serializable;
import java.util.Map;

/** The weights of a model of a series, whatever its family. They read and give encoded values. */
public interface Dynamics extends Serializable {
  int states();

  /** Returns how many steps are read before a free run starts. */
  int window();

  /** Returns how many measured rows come before the first prediction, if there are that many. */
  int startRows(SeriesCode code);

  /** Returns how many earlier rows a block must have as its context. */
  default int lookBack(SeriesCode code) {
    return startRows(code);
  }

  /**
   * Returns the model as a map from a state and a row's inputs to the next state and the outputs.
   */
  StateMap stateMap(SeriesCode code);

  /** Returns its fields in a model file. */
  Map<String, Object> write();

  Runner runner(Runner.Mode mode);

  Stepper stepper(SeriesCode code);
}
