/**
 * Learns what times and inputs add to a fitted automaton, by one regression on its state times a
 * case's context. No Spark.
 */
@NullMarked
package hankelite.internal.symbols.regression;

import org.jspecify.annotations.NullMarked;
