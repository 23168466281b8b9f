package dev.icebergudf.cli.translate.tospark;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.text.LetterCase;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a place in a body sees, from the nearest outwards.
 *
 * @param queries the columns of each query of a WITH clause, by its folded name
 */
record Scope(
    @Nullable Scope outer, Kind kind, List<Column> columns, Map<String, List<Column>> queries) {
  enum Kind {
    PARAMETERS,
    /** The columns of a FROM clause, or a lambda's variables. */
    INPUTS,
    /** The SELECT list, as an ORDER BY sees it. */
    OUTPUTS
  }

  /**
   * What a name starts with.
   *
   * @param length how many of its parts name the column. The others are fields.
   */
  record Found(Column column, int length, Kind kind) {}

  static Scope ofParameters(List<Column> parameters) {
    return new Scope(null, Kind.PARAMETERS, parameters, Map.of());
  }

  Scope with(Kind nearest, List<Column> names) {
    return new Scope(this, nearest, names, Map.of());
  }

  Scope withQuery(String name, List<Column> names) {
    return new Scope(this, Kind.INPUTS, List.of(), Map.of(LetterCase.fold(name), names));
  }

  /** What an aggregate's arguments see, which is never the SELECT list. */
  Scope ofRows() {
    return kind == Kind.OUTPUTS ? requireNonNull(outer) : this;
  }

  Optional<Found> find(List<String> name) {
    return outwards().flatMap(scope -> scope.findHere(name).stream()).findFirst();
  }

  Optional<List<Column>> findQuery(String name) {
    return outwards()
        .flatMap(scope -> Stream.ofNullable(scope.queries.get(LetterCase.fold(name))))
        .findFirst();
  }

  private Stream<Scope> outwards() {
    return Stream.iterate(this, Objects::nonNull, scope -> scope.outer);
  }

  /** The longest match wins, as {@code items.id} does over a field of a column {@code items}. */
  private Optional<Found> findHere(List<String> name) {
    for (int length = Math.min(name.size(), 4); length > 0; length--) {
      for (Column column : columns) {
        if (column.isNamed(name.get(length - 1))
            && (length == 1 || column.isOf(name.get(length - 2)))) {
          return Optional.of(new Found(column, length, kind));
        }
      }
    }
    return Optional.empty();
  }
}
