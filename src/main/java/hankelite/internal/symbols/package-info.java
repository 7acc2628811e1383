/** Strings of symbols, their counts, and the fitted models that score them. No Spark. */
@NullMarked
package hankelite.internal.symbols;

import org.jspecify.annotations.NullMarked;
