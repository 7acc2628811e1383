/**
 * The values that every way of fitting shares: examples, options, reports and failures. No Spark.
 */
@NullMarked
package hankelite;

import org.jspecify.annotations.NullMarked;
