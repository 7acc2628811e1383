/** The commands that use a model of any kind. They import no kind's package. */
@NullMarked
package hankelite.cli.use;

import org.jspecify.annotations.NullMarked;
