/** The command line. It translates arguments and prints results; nothing imports it. */
@NullMarked
package hankelite.cli;

import org.jspecify.annotations.NullMarked;
