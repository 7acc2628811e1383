/**
 * Follows each id of live rows, however they arrive. A {@link
 * hankelite.internal.io.follow.Follower} judges a row and has a kind's {@link
 * hankelite.internal.io.follow.LiveModel} score it. {@code pipe} and {@code streams} bring the rows
 * and store the states. Nothing here knows Spark, or any kind of model.
 */
@NullMarked
package hankelite.internal.io.follow;

import org.jspecify.annotations.NullMarked;
