/** Squared errors of a linear 2-RNN, and the descents that lower them. No Spark. */
@NullMarked
package hankelite.internal.refine;

import org.jspecify.annotations.NullMarked;
