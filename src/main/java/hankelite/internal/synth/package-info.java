/** Generated data, and the paper's experiments on it. No Spark. */
@NullMarked
package hankelite.internal.synth;

import org.jspecify.annotations.NullMarked;
