package hankelite.internal.time;

import java.io.Serializable;

/** A row's id and time, and where it stood in the input. */
public record Stamp(String id, double time, long position) implements Serializable {}
