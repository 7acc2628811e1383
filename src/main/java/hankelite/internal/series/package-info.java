/**
 * The package of series: long records with one row for each time step. It imports no other kind.
 */
@NullMarked
package hankelite.internal.series;

import org.jspecify.annotations.NullMarked;
