/** The work of the commands on a series. Only this package of the kind touches Spark. */
@NullMarked
package hankelite.internal.series.io;

import org.jspecify.annotations.NullMarked;
