/** The package of forecasts: whole horizons for any number of ids, from their own past alone. */
@NullMarked
package hankelite.internal.forecast;

import org.jspecify.annotations.NullMarked;
