/**
 * The package of examples: sequences of vectors that start from the initial state. It imports no
 * other kind.
 */
@NullMarked
package hankelite.internal.examples;

import org.jspecify.annotations.NullMarked;
