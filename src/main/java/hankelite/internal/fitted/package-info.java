/** Fitted models of examples and series, and running them on data. No Spark. */
@NullMarked
package hankelite.internal.fitted;

import org.jspecify.annotations.NullMarked;
