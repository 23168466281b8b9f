package dev.icebergudf.types;

/** A map from keys of one type to values of one type. */
public record MapType(Type key, Type value) implements Type {
  @Override
  public String toString() {
    return "map<" + key + "," + value + ">";
  }
}
