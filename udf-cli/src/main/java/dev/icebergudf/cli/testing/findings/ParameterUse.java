package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.syntax.Alias;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a body reaches a parameter. The parser tells where its name stands. If the engine still
 * accepts the name there once the parameter is called something else, it means something else.
 *
 * <p>An engine refuses a body in which a column of a FROM clause hides every use. This also finds
 * one use among several, and an alias.
 */
final class ParameterUse {
  /** Past this many uses of a name, the others are tried only all at once. */
  private static final int MOST_USES_TRIED = 12;

  /**
   * Each probe is a copy of the body, and the probes of one body hold at most so many characters.
   */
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

  private final Subject subject;
  private final Parameter parameter;
  private final List<Name> bare;
  private final List<Name> qualified;
  private final List<Target> bareProbes = new ArrayList<>();
  private final Optional<Target> qualifiedProbe;

  ParameterUse(Subject subject, Parameter parameter) {
    this.subject = subject;
    this.parameter = parameter;
    bare = subject.bare(parameter);
    qualified = subject.qualified(parameter);
    Body body = subject.body();
    qualifiedProbe =
        qualified.stream().anyMatch(body::isInQuery)
            ? Optional.of(
                subject.renaming(
                    parameter, Stream.concat(qualified.stream(), bare.stream()).toList()))
            : Optional.empty();
    List<Name> amongColumns = bare.stream().filter(body::isInQuery).toList();
    // An author who writes f.p for the parameter means the column by a bare p.
    if (qualified.isEmpty() && !amongColumns.isEmpty() && !isBareFunction()) {
      bareProbes.add(subject.renaming(parameter, amongColumns));
      if (amongColumns.size() > 1) {
        amongColumns.stream()
            .limit(MOST_USES_TRIED)
            .forEach(use -> bareProbes.add(subject.renaming(parameter, List.of(use))));
      }
    }
  }

  /** Whether the probes for all the parameters of a body would be past their limit. */
  static boolean isTooLarge(Body body, int parameters) {
    long uses = body.references().stream().filter(body::isInQuery).count();
    return Math.min(2 * uses, (MOST_USES_TRIED + 1L) * parameters) * body.sql().length()
        > MAX_COPIED;
  }

  /** What is wrong. Both engines word the same mistake alike, so that it is reported once. */
  Optional<String> ask(Session session) {
    String name = parameter.name();
    if (bare.isEmpty() && qualified.isEmpty()) {
      return Optional.of(
          isLambdaVariable()
              ? "parameter '%s' is hidden by a lambda's variable of that name; rename one of them"
                  .formatted(name)
              : "parameter '%s' is never used".formatted(name));
    }
    if (bareProbes.stream().anyMatch(probe -> compiles(session, probe))) {
      return Optional.of(
          "parameter '%1$s' is hidden by a column or an alias of that name; write %2$s.%1$s where you mean the parameter, or rename it"
              .formatted(name, subject.target().function().name()));
    }
    return askOfQualifiedUses(session);
  }

  /** Whether {@code f.p} is hidden too, in which case the cure that an engine names is none. */
  Optional<String> askOfQualifiedUses(Session session) {
    return qualifiedProbe
        .filter(probe -> compiles(session, probe))
        .map(
            probe ->
                "parameter '%1$s' is hidden, since %2$s.%1$s is a column of a table named like the function; give the table an alias"
                    .formatted(parameter.name(), subject.target().function().name()));
  }

  private boolean compiles(Session session, Target probe) {
    return session.refusal(subject.query(probe)).isEmpty();
  }

  private boolean isLambdaVariable() {
    return subject.body().aliases().stream()
        .anyMatch(
            alias -> alias.kind() == Alias.Kind.VARIABLE && alias.name().is(parameter.name()));
  }

  private boolean isBareFunction() {
    return subject.engine() == Dialect.SPARK
        && SPARK_BARE_FUNCTIONS.contains(parameter.name().toLowerCase(Locale.ROOT));
  }
}
