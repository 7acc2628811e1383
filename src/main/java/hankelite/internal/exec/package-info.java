/** Passes over partitioned data, and the engine that runs them on threads. No Spark. */
@NullMarked
package hankelite.internal.exec;

import org.jspecify.annotations.NullMarked;
