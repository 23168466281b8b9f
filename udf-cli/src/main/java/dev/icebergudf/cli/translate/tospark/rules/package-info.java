/** The closed table of rules for Trino's functions and operators, with a file for each family. */
@NullMarked
package dev.icebergudf.cli.translate.tospark.rules;

import org.jspecify.annotations.NullMarked;
