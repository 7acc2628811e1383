/** Fits, loads and saves models with no Spark on the class path. */
@NullMarked
package hankelite.local;

import org.jspecify.annotations.NullMarked;
