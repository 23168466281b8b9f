package dev.icebergudf.types;

/** A list of elements of one type. */
public record ListType(Type element) implements Type {
  @Override
  public String toString() {
    return "list<" + element + ">";
  }
}
