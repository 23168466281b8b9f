package dev.icebergudf.cli.syntax;

/** A name that a body gives to something of its own. */
public record Alias(Kind kind, Identifier name) {
  public enum Kind {
    /** An item of a SELECT list. */
    OUTPUT,
    /** A column in the brackets after a relation's name, or one of a LATERAL VIEW. */
    COLUMN,
    /** A relation in a FROM clause. */
    RELATION,
    /** A query in a WITH clause. */
    QUERY,
    /** A lambda's variable. */
    VARIABLE
  }
}
