/** A channel at an origin: its history mended, the effect of its inputs, and simple forecasts. */
@NullMarked
package hankelite.internal.forecast.proposals;

import org.jspecify.annotations.NullMarked;
