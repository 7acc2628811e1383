/**
 * Sequences from files and event tables, and the work of the commands on them. Only this part of
 * the kind touches Spark.
 */
@NullMarked
package hankelite.internal.symbols.io;

import org.jspecify.annotations.NullMarked;
