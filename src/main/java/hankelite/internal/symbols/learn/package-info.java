/** The one pipeline that fits symbols, and its choices on held-out strings. No Spark. */
@NullMarked
package hankelite.internal.symbols.learn;

import org.jspecify.annotations.NullMarked;
