/** The HTML report and the passes that gather what it shows. It does not know Spark. */
@NullMarked
package hankelite.internal.report;

import org.jspecify.annotations.NullMarked;
