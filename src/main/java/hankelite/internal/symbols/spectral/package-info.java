/** From counted strings to an automaton: bases, Hankel blocks and their factors. No Spark. */
@NullMarked
package hankelite.internal.symbols.spectral;

import org.jspecify.annotations.NullMarked;
