/** Errors of fitted models on new data, beside their baselines. No Spark. */
@NullMarked
package hankelite.internal.eval;

import org.jspecify.annotations.NullMarked;
