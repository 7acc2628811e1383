package hankelite.model;

/**
 * How long an open case will take, in seconds, given that an event is still to come. Both are 0
 * after one of the model's end symbols. Only Hankelite implements this interface.
 */
public interface Durations {
  /**
   * Returns the time within which the next event comes with some probability: 0.5 is the median.
   */
  double untilNext(double probability);

  /** Returns the same for the case's last event. */
  double untilEnd(double probability);

  /**
   * Returns the probability that the case ends more than so long after its first event. It is 0 or
   * 1 for a case that has ended.
   */
  double late(double deadline);
}
