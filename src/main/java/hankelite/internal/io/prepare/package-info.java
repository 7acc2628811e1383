/** Turns a raw export into one row for each id and interval. It imports no wing. */
@NullMarked
package hankelite.internal.io.prepare;

import org.jspecify.annotations.NullMarked;
