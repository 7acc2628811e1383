/** Tables in, and tables of forecasts out. Only this package of the kind may know Spark. */
@NullMarked
package hankelite.internal.forecast.io;

import org.jspecify.annotations.NullMarked;
