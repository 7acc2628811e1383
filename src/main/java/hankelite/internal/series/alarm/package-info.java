/**
 * How strange a row of a series is: its score, the output to blame, and the scores of normal rows
 * that set a threshold. Of the series' packages it uses only {@code steps}.
 */
@NullMarked
package hankelite.internal.series.alarm;

import org.jspecify.annotations.NullMarked;
