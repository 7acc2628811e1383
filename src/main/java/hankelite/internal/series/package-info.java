/**
 * Long records: ordering rows, cutting windows, their sums, and running a model along them. No
 * Spark.
 */
@NullMarked
package hankelite.internal.series;

import org.jspecify.annotations.NullMarked;
