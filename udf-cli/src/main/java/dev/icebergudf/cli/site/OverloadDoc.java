package dev.icebergudf.cli.site;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * All that the site may say of one definition, with the overloads that its defaults make.
 *
 * @param defaults the text of each default, by its parameter's name
 * @param columns those of a table function
 * @param accepted the differences and findings that its author accepts
 */
record OverloadDoc(
    Optional<String> doc,
    List<Parameter> parameters,
    Map<String, String> defaults,
    Type returnType,
    Optional<List<StructType.Field>> columns,
    boolean deterministic,
    boolean returnsNullOnNullInput,
    List<String> dialects,
    List<String> accepted,
    List<SqlListing> bodies,
    List<Example> examples) {

  static OverloadDoc of(SourceFile source, Definition overload, SqlReader reader) {
    Routine routine = new Routine(source.identifier(), overload);
    List<Example> examples =
        source.withDefaults(overload).stream()
            .flatMap(each -> source.testsOf(each).stream())
            .sorted(Comparator.comparingInt(FunctionTest::line))
            .flatMap(test -> Example.of(routine, test).stream())
            .toList();
    return of(
        source,
        overload,
        value -> spell(value, " "),
        source.notesOn(overload).accepted().stream().sorted().toList(),
        reader.listingsOf(routine),
        examples);
  }

  /**
   * Its signature alone. A default is a part of the body of a shorter overload, and the name of an
   * accepted difference tells what a body uses.
   */
  static OverloadDoc ofSecure(SourceFile source, Definition overload) {
    return of(source, overload, value -> "…", List.of(), List.of(), List.of());
  }

  /** The one text of some SQL, or each dialect's after a comment that names it. */
  static String spell(SourceSql sql, String separator) {
    return sql instanceof SourceSql.PerDialect each
        ? each.texts().entrySet().stream()
            .map(text -> "/* " + text.getKey() + " */ " + text.getValue())
            .collect(joining(separator))
        : ((SourceSql.Shared) sql).text();
  }

  private static OverloadDoc of(
      SourceFile source,
      Definition overload,
      Function<SourceSql, String> defaultText,
      List<String> accepted,
      List<SqlListing> bodies,
      List<Example> examples) {
    Routine routine = new Routine(source.identifier(), overload);
    List<Definition> family = source.withDefaults(overload);
    Map<String, String> defaults = new HashMap<>();
    for (OverloadNotes.Omitted omitted : source.notesOn(family.get(family.size() - 1)).omitted()) {
      defaults.put(omitted.name(), defaultText.apply(omitted.value()));
    }
    return new OverloadDoc(
        overload.doc(),
        overload.parameters(),
        defaults,
        overload.returnType(),
        routine.isTableFunction() && overload.returnType() instanceof StructType row
            ? Optional.of(row.fields())
            : Optional.empty(),
        overload.currentVersion().deterministic(),
        routine.returnsNullOnNullInput(),
        List.copyOf(overload.currentVersion().dialects()),
        accepted,
        bodies,
        examples);
  }
}
