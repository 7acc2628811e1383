/**
 * What times and inputs add to an automaton's view of a case: the next symbol, the wait for it, and
 * the time to the end. It is handed the automaton's state, and knows nothing else of automata.
 */
@NullMarked
package hankelite.internal.symbols.context;

import org.jspecify.annotations.NullMarked;
