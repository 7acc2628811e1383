/**
 * The package of forecasts: whole horizons for any number of ids, from their past and known inputs.
 */
@NullMarked
package hankelite.internal.forecast;

import org.jspecify.annotations.NullMarked;
