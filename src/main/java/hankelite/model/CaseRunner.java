package hankelite.model;

import java.util.Collection;
import java.util.List;

/**
 * Follows one case, an event at a time, in memory that does not grow with its length. Only {@link
 * #read}, {@link #reset} and {@link #restore} change it. For one thread; to follow many cases, keep
 * what {@link #save} gives for each. Only Hankelite implements this interface.
 */
public interface CaseRunner {
  /** Takes the next event, and returns what was expected and how likely the event was. */
  SymbolModel.Step read(String symbol);

  /**
   * Does the same for an event with its time and inputs. A model with durations needs every event's
   * time, and otherwise goes by the order of events alone.
   *
   * @throws hankelite.HankeliteException if such a model has read a later event of the case
   */
  SymbolModel.Step read(CaseEvent event);

  /** Returns the step that the case would take by ending here. */
  SymbolModel.Step end();

  /** Returns how many events have been read. */
  long length();

  /** Returns what {@link SymbolModel#next} gives for the events so far. */
  List<SymbolModel.Next> next(int count);

  /** Returns what {@link SymbolModel#reach} gives for the events so far. */
  double reach(Collection<String> symbols);

  /**
   * Compares the events so far with normal prefixes of about their length, as {@code detect --open}
   * does.
   *
   * @param falseAlarms the share of normal prefixes that may raise an alarm, such as 0.01. A model
   *     that scored n normal cases takes any rate below 1 / (n + 1) for that one
   * @throws hankelite.HankeliteException if the model keeps nothing of normal cases
   */
  SymbolModel.Alarm alarm(double falseAlarms);

  /**
   * Does the same, and also raises an alarm if the case has stalled: it has been idle up to {@code
   * now}, and fewer than that share of such cases wait so long.
   */
  SymbolModel.Alarm alarm(double falseAlarms, double now);

  /**
   * Returns how long the case will take from its last event, as {@code predict --remaining} does.
   *
   * @throws hankelite.HankeliteException if the model has no durations, or the case lacks times
   */
  Durations durations();

  /** Returns the same from a later time, given that nothing has happened since that event. */
  Durations durations(double now);

  /** Compares the case, as if it ended here, with normal cases that ended. */
  SymbolModel.Alarm alarmAtEnd(double falseAlarms);

  /** Starts a new case. */
  void reset();

  /** Returns the case's state, which holds nothing of the model but a checksum. */
  byte[] save();

  /**
   * Goes on with a saved case, exactly as if it had been read here.
   *
   * @throws hankelite.HankeliteException if the state is damaged, or is that of another model
   */
  void restore(byte[] saved);
}
