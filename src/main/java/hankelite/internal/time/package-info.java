/**
 * What times mean once they are read: their zone, their step and calendar, which of them stray, and
 * how new ones are written. It knows no file format and no model.
 */
@NullMarked
package hankelite.internal.time;

import org.jspecify.annotations.NullMarked;
