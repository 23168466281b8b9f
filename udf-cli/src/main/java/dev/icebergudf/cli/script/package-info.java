/** Finds the statements in a file: a script of SQL, a Databricks notebook, or a Python program. */
@NullMarked
package dev.icebergudf.cli.script;

import org.jspecify.annotations.NullMarked;
