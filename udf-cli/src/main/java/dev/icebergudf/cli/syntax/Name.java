package dev.icebergudf.cli.syntax;

import java.util.List;

/** A name of one or more parts, such as {@code orders.ccy}. */
public record Name(List<Identifier> identifiers) {
  public Name {
    identifiers = List.copyOf(identifiers);
  }

  public List<String> parts() {
    return identifiers.stream().map(Identifier::text).toList();
  }

  public Identifier first() {
    return identifiers.get(0);
  }

  public Identifier last() {
    return identifiers.get(identifiers.size() - 1);
  }

  public Span span() {
    return first().span().through(last().span());
  }

  @Override
  public String toString() {
    return String.join(".", parts());
  }
}
