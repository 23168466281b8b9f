package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A tuple of named fields. As a table function's return type, its fields are the columns. */
public record StructType(List<Field> fields) implements Type {
  public StructType {
    fields = List.copyOf(fields);
    Set<String> names = new HashSet<>();
    for (Field field : fields) {
      checkArgument(names.add(field.name()), "two fields are named \"%s\"", field.name());
    }
  }

  public List<String> fieldNames() {
    return fields.stream().map(Field::name).toList();
  }

  @Override
  public String toString() {
    return fields.stream().map(Field::toString).collect(joining(",", "struct<", ">"));
  }

  /** One field of a struct. */
  public record Field(String name, Type type) {
    public Field {
      checkArgument(!name.isEmpty(), "a field's name cannot be empty");
    }

    @Override
    public String toString() {
      return name + ":" + type;
    }
  }
}
