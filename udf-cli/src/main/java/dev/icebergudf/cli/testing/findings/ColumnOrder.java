package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Whether a table function's body gives the declared names in another order. */
final class ColumnOrder implements Question {
  private final Subject subject;
  private final Optional<Target> rowType;

  ColumnOrder(Subject subject) {
    this.subject = subject;
    // Only the engine knows what a * stands for.
    String row =
        switch (subject.engine()) {
          case TRINO -> "SELECT * FROM (%s) t";
          case SPARK -> "SELECT any_value(struct(*)) FROM (%s) t";
        };
    rowType =
        subject.body().columns().isPresent() || declared().size() < 2
            ? Optional.empty()
            : Optional.of(
                subject.around(
                    Definition.scalar(PrimitiveType.STRING),
                    body -> BodyTypes.typeOf(row.formatted(body))));
  }

  @Override
  public List<String> ask(Session session) {
    List<String> given =
        subject
            .body()
            .columns()
            .map(names -> names.stream().map(name -> name.orElse("?")).toList())
            .or(
                () ->
                    rowType
                        .flatMap(
                            probe ->
                                BodyTypes.ask(session, subject.query(probe)).stream()
                                    .flatMap(Optional::stream)
                                    .findFirst())
                        .map(ColumnOrder::names))
            .orElse(List.of());
    return mismatch("the columns", declared(), given).stream().toList();
  }

  /** What to say if a name is given at a place other than its own. */
  static Optional<String> mismatch(String what, List<String> declared, List<String> given) {
    if (declared.size() != given.size()) {
      return Optional.empty();
    }
    Set<String> unmet = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> strays = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      if (!declared.get(i).equalsIgnoreCase(given.get(i))) {
        unmet.add(declared.get(i));
        strays.add(given.get(i));
      }
    }
    return strays.stream().noneMatch(unmet::contains)
        ? Optional.empty()
        : Optional.of(
            "%s are out of order: (%s) are declared, and the body gives (%s); they are matched by position, so reorder one of the lists"
                .formatted(what, String.join(", ", declared), String.join(", ", given)));
  }

  static List<String> names(Type type) {
    return type instanceof StructType struct
        ? struct.fields().stream().map(StructType.Field::name).toList()
        : List.of();
  }

  private List<String> declared() {
    return names(subject.target().overload().returnType());
  }
}
