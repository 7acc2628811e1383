package hankelite.internal.forecast.proposals;

import hankelite.internal.linalg.Matrix;

/**
 * A channel at an origin, in one domain.
 *
 * @param plain a plain forecast, for each lead
 * @param unit the size of a usual change, which is 0 for a channel that never surprises
 * @param proposals other forecasts as departures from the plain one, in that unit; shape [leads,
 *     PROPOSALS]
 * @param traits what the channel is like
 * @param misses for each lead, the error in that unit that the channel's changes lead one to expect
 * @param persistence how changes grow with the lag: 0 for noise, and 1 for a random walk or a trend
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Description(
    Units units,
    Zeros zeros,
    double[] plain,
    double unit,
    Matrix proposals,
    double[] traits,
    double[] misses,
    double persistence) {}
