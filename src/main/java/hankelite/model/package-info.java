/** Recurrent models and automata, bare or fitted to named data. Immutable, and free of Spark. */
@NullMarked
package hankelite.model;

import org.jspecify.annotations.NullMarked;
