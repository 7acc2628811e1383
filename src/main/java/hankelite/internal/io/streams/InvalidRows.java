package hankelite.internal.io.streams;

import static org.apache.spark.sql.functions.count;

import hankelite.HankeliteException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.UUID;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What becomes of rows that a model cannot take. Each task works on a copy of its own. */
public final class InvalidRows implements Serializable {
  /** The column that says what is wrong with a row, under {@link Policy#KEEP}. */
  public static final String COLUMN = "invalid";

  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger("hankelite.ml");
  private static final int LOGGED_BY_A_TASK = 10;
  private static final int WARNINGS_OF_A_TASK = 100;

  /** The values of {@code handleInvalid}. */
  public enum Policy {
    ERROR,
    SKIP,
    KEEP;

    public static Policy named(String name) {
      return Arrays.stream(values())
          .filter(policy -> policy.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(
              () ->
                  HankeliteException.usage(
                      "handleInvalid takes error, skip or keep, not '%s'.", name));
    }
  }

  private final Policy policy;
  private transient long seen;
  private transient long warned;

  public InvalidRows(Policy policy) {
    this.policy = policy;
  }

  /** Throws a row's problem, or logs it and returns its text. */
  String report(HankeliteException problem) {
    if (policy == Policy.ERROR) {
      throw problem;
    }
    return log(problem);
  }

  /** Logs the problem of a row that fails no job, and returns its text. */
  String log(HankeliteException problem) {
    if (++seen <= LOGGED_BY_A_TASK) {
      LOG.warn(
          "Skipped: {}{}",
          problem.getMessage(),
          seen == LOGGED_BY_A_TASK ? " This task logs no more invalid rows." : "");
    }
    return String.valueOf(problem.getMessage());
  }

  /** Logs what a follower finds in valid rows. */
  void warn(String finding) {
    if (++warned <= WARNINGS_OF_A_TASK) {
      LOG.warn("{}{}", finding, warned == WARNINGS_OF_A_TASK ? " This task warns no more." : "");
    }
  }

  /** Returns some columns of a frame's rows, without the invalid rows or with their problems. */
  Dataset<Row> settle(Dataset<Row> frame, Column problem, Column... columns) {
    // Spark refuses two metrics of one name, and a query may run a stage twice.
    Dataset<Row> counted =
        frame.isStreaming()
            ? frame.observe("hankelite_" + UUID.randomUUID(), count(problem).as(COLUMN))
            : frame;
    if (policy != Policy.KEEP) {
      return counted.filter(problem.isNull()).select(columns);
    }
    Column[] wider = Arrays.copyOf(columns, columns.length + 1);
    wider[columns.length] = problem.as(COLUMN);
    return counted.select(wider);
  }
}
