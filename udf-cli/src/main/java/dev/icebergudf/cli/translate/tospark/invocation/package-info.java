/** What a rule is given, and what it writes with: its arguments, its place, and its way to fail. */
@NullMarked
package dev.icebergudf.cli.translate.tospark.invocation;

import org.jspecify.annotations.NullMarked;
