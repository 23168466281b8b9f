package dev.icebergudf.engine;

import dev.icebergudf.engine.match.FieldOrder;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.types.StructType;
import java.util.List;

/** Refuses bodies that an engine would run, but that cannot be what their author meant. */
public final class BodyChecks {
  private BodyChecks() {}

  /**
   * Checks the columns of a table function's body, which are matched to the declared ones by
   * position.
   *
   * @param columns the body's names for its columns, with an empty one where it gives none
   * @throws ResolutionException if their number differs, or a declared name is in another place
   */
  public static void checkColumns(Overload overload, List<String> columns) {
    List<String> declared = ((StructType) overload.definition().returnType()).fieldNames();
    if (columns.size() != declared.size()) {
      throw overload.invalidBody(
          "its body gives %d columns, and it declares %d"
              .formatted(columns.size(), declared.size()));
    }
    if (FieldOrder.differs(columns, declared)) {
      throw overload.invalidBody(
          "the columns are out of order: (%s) are declared, and the body gives (%s); they are matched by position, so reorder one of the lists"
              .formatted(
                  String.join(", ", declared),
                  String.join(
                      ", ", columns.stream().map(name -> name.isEmpty() ? "?" : name).toList())));
    }
  }

  /**
   * The error for a body that writes a parameter's name, and in which that name is a column of a
   * FROM clause wherever it stands. A name with a qualifier, as in {@code p.cust}, is no mention of
   * the parameter, unless the qualifier is the function's name.
   */
  public static ResolutionException hiddenParameter(Overload overload, Parameter parameter) {
    return overload.invalidBody(
        "parameter '%1$s' is hidden by a column of that name; write %2$s.%1$s where you mean the parameter, or rename it"
            .formatted(parameter.name(), overload.identifier().name()));
  }

  /** The error for a body whose value would depend on the catalog or the schema of its caller. */
  public static ResolutionException readsCallersNames(Overload overload) {
    return overload.invalidBody(
        "a body cannot read current_catalog, current_schema or current_path, which depend on its caller; pass the value as an argument");
  }
}
