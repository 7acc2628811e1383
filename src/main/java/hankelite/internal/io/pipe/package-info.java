/**
 * Rows that arrive one at a time, as CSV or JSON Lines, and are answered in the same format.
 * Nothing here reads ahead. The readers of files take each line apart, and {@code follow} scores
 * it.
 */
@NullMarked
package hankelite.internal.io.pipe;

import org.jspecify.annotations.NullMarked;
