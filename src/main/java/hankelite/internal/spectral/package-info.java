/** From Hankel tensors to the weights of a linear 2-RNN. No Spark. */
@NullMarked
package hankelite.internal.spectral;

import org.jspecify.annotations.NullMarked;
