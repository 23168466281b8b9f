package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.syntax.Alias;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.Splice;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionBuilder;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Whether a body reaches a parameter. The parser tells where its name stands. If the engine still
 * accepts the name there once the parameter is called something else, it means something else.
 *
 * <p>An engine refuses a body in which a column of a FROM clause hides every use. This also finds
 * one use among several, and an alias.
 */
final class ParameterUse {
  /** Past this many uses of a name, the others are tried only all at once. */
  private static final int MAX_USES_TRIED = 12;

  /** Each probe is a copy of the body, and this limits the characters of them all. */
  private static final long MAX_COPIED = 8_000_000;

  /** Spark takes these for functions when no column or parameter has the name. */
  private static final Set<String> SPARK_BARE_FUNCTIONS =
      Set.of(
          "user",
          "current_user",
          "session_user",
          "current_date",
          "current_time",
          "current_timestamp");

  private final Routine routine;
  private final Parameter parameter;
  private final Dialect dialect;
  private final Body body;
  private final Probes probes;

  /** The names in the body that are {@code p} or {@code f.p}, or a field of either. */
  private final List<Name> uses;

  /** Each probe that compiles shows that a use is hidden. */
  private final Map<Routine, Name> bareProbes = new LinkedHashMap<>();

  private final List<Routine> qualifiedProbes = new ArrayList<>();

  ParameterUse(Routine routine, Parameter parameter, Dialect dialect, Body body, Probes probes) {
    this.routine = routine;
    this.parameter = parameter;
    this.dialect = dialect;
    this.body = body;
    this.probes = probes;
    uses = body.references().stream().filter(name -> wordOf(name).is(parameter.name())).toList();

    List<Name> amongColumns = uses.stream().filter(body::isInQuery).toList();
    if (amongColumns.stream().anyMatch(routine::isQualifiedParameter)) {
      qualifiedProbes.add(renameAllBut(uses));
    }
    // An author who writes f.p for the parameter means the column by a bare p.
    if (uses.stream().noneMatch(routine::isQualifiedParameter)
        && !amongColumns.isEmpty()
        && !isBareFunction()) {
      bareProbes.put(renameAllBut(amongColumns), amongColumns.get(0));
      if (amongColumns.size() > 1) {
        amongColumns.stream()
            .limit(MAX_USES_TRIED)
            .forEach(use -> bareProbes.put(renameAllBut(List.of(use)), use));
      }
    }
  }

  /** Whether the probes for all the parameters of a body would be past their limit. */
  static boolean isTooLarge(Body body, int parameters) {
    long uses = body.references().stream().filter(body::isInQuery).count();
    return Math.min(2 * uses, (MAX_USES_TRIED + 1L) * parameters) * body.sql().length()
        > MAX_COPIED;
  }

  /**
   * What is wrong. Both engines word the same mistake alike, so that it is reported once.
   *
   * @param accepts whether the engine compiles a probe
   */
  Optional<Inspection.Note> finding(Predicate<Routine> accepts) {
    String name = parameter.name();
    if (uses.isEmpty()) {
      String hidden =
          "parameter '%s' is hidden by a lambda's variable of that name; rename one of them"
              .formatted(name);
      String unused = "parameter '%s' is never used".formatted(name);
      return lambdaVariable()
          .map(variable -> hidden(hidden, variable.span()))
          .or(
              () ->
                  Optional.of(
                      new Inspection.Note(Finding.UNUSED_PARAMETER, unused, Optional.empty())));
    }
    String text =
        "parameter '%1$s' is hidden by a column or an alias of that name; write %2$s.%1$s where you mean the parameter, or rename it"
            .formatted(name, routine.function().name());
    return bareProbes.entrySet().stream()
        .filter(probe -> accepts.test(probe.getKey()))
        .findFirst()
        .map(probe -> hidden(text, probe.getValue().span()))
        .or(() -> qualifiedFinding(accepts));
  }

  /** Whether {@code f.p} is hidden too, so that the cure which an engine names would not help. */
  Optional<Inspection.Note> qualifiedFinding(Predicate<Routine> accepts) {
    String text =
        "parameter '%1$s' is hidden, since %2$s.%1$s is a column of a table named like the function; give the table an alias"
            .formatted(parameter.name(), routine.function().name());
    return qualifiedProbes.stream().anyMatch(accepts)
        ? uses.stream()
            .filter(routine::isQualifiedParameter)
            .findFirst()
            .map(use -> hidden(text, use.span()))
        : Optional.empty();
  }

  private static Inspection.Note hidden(String text, Span place) {
    return new Inspection.Note(Finding.HIDDEN_PARAMETER, text, Optional.of(place));
  }

  /** Adds a copy in which the parameter has another name, which all but some of its uses follow. */
  private Routine renameAllBut(List<Name> unchanged) {
    String renamed = parameter.name() + "$renamed";
    Type result = routine.overload().returnType();
    DefinitionBuilder copy =
        routine.isTableFunction()
            ? Definition.table((StructType) result)
            : Definition.scalar(result);
    for (Parameter each : routine.parameters()) {
      copy.addParameter(each.name().equals(parameter.name()) ? renamed : each.name(), each.type());
    }
    return probes.add(
        probe -> {
          String sql = rewrite(probe.name(), renamed, Set.copyOf(unchanged));
          return copy.build(DefinitionVersion.builder().addSql(dialect.toString(), sql).build());
        });
  }

  /** The body, with new names for its own function and for the parameter. */
  private String rewrite(String function, String renamed, Set<Name> unchanged) {
    Splice splice = new Splice(dialect, body);
    for (Name name : body.references()) {
      if (!unchanged.contains(name) && routine.isQualifiedParameter(name)) {
        splice.replace(name.first().span(), () -> dialect.quote(function));
      }
      if (!unchanged.contains(name) && wordOf(name).is(parameter.name())) {
        splice.replace(wordOf(name).span(), () -> dialect.quote(renamed));
      }
    }
    return splice.text(body.span());
  }

  /** The part of a name that may be a parameter's. */
  private Identifier wordOf(Name name) {
    return name.identifiers().get(routine.isQualifiedParameter(name) ? 1 : 0);
  }

  private Optional<Identifier> lambdaVariable() {
    return body.aliases().stream()
        .filter(alias -> alias.kind() == Alias.Kind.VARIABLE && alias.name().is(parameter.name()))
        .map(Alias::name)
        .findFirst();
  }

  private boolean isBareFunction() {
    return dialect == Dialect.SPARK
        && SPARK_BARE_FUNCTIONS.contains(LetterCase.fold(parameter.name()));
  }
}
