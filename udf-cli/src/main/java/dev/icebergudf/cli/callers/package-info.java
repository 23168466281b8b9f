/** Finds who calls a function: in its store, a catalog's views, folders of SQL and dbt's models. */
@NullMarked
package dev.icebergudf.cli.callers;

import org.jspecify.annotations.NullMarked;
