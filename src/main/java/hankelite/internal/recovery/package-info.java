/** From sums or batches of examples to Hankel tensors. No Spark. */
@NullMarked
package hankelite.internal.recovery;

import org.jspecify.annotations.NullMarked;
