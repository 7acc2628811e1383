/** The package of symbols: strings and event logs. It imports no other kind. */
@NullMarked
package hankelite.internal.symbols;

import org.jspecify.annotations.NullMarked;
