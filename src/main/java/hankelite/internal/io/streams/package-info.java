/**
 * Brings each id's rows of a data frame, which may be a stream, to a follower. It knows their
 * order, what {@code handleInvalid} asks and the life of a state, and nothing of any kind of model.
 */
@NullMarked
package hankelite.internal.io.streams;

import org.jspecify.annotations.NullMarked;
