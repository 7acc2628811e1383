/**
 * What the commands ask of a kind of model. Each kind implements it, and it imports none of them.
 */
@NullMarked
package hankelite.internal.kind;

import org.jspecify.annotations.NullMarked;
