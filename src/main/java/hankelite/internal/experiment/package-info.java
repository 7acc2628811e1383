/** The paper's experiments: test error against the number of examples. Imports no Spark. */
@NullMarked
package hankelite.internal.experiment;

import org.jspecify.annotations.NullMarked;
