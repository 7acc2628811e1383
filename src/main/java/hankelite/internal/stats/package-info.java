/** Batches of vector examples, their encoding, and the mergeable sums over them. No Spark. */
@NullMarked
package hankelite.internal.stats;

import org.jspecify.annotations.NullMarked;
