/** What makes a call faster than its body written out, in either engine. This is not API. */
@NullMarked
package dev.icebergudf.engine.run;

import org.jspecify.annotations.NullMarked;
