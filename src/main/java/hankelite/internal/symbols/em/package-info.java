/** Refinement of an automaton by expectation maximization. No Spark. */
@NullMarked
package hankelite.internal.symbols.em;

import org.jspecify.annotations.NullMarked;
