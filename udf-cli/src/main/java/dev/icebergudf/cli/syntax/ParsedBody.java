package dev.icebergudf.cli.syntax;

/** What an engine's parser makes of a function's body. */
public sealed interface ParsedBody permits Body, SyntaxError {}
