package hankelite.internal.series.steps;

/** A model as it was before it saw some held-out rows. */
public record HeldOutFit(Dynamics model, HoldOut heldOut) {}
