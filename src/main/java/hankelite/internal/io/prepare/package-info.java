/** Turns a raw export into one row for each id and interval. It imports no kind's package. */
@NullMarked
package hankelite.internal.io.prepare;

import org.jspecify.annotations.NullMarked;
