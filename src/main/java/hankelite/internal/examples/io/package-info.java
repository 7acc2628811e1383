/**
 * Examples from tables, and the work of the commands on them. Only this package of the kind touches
 * Spark.
 */
@NullMarked
package hankelite.internal.examples.io;

import org.jspecify.annotations.NullMarked;
