package dev.icebergudf.cli.source;

import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a source says of an overload beyond its metadata.
 *
 * @param line where its definition starts, or 0 in JSON
 * @param assumption a condition on the parameters, which generated inputs must not make false
 * @param omitted for an overload that defaults make, the parameters that it lacks
 * @param accepted the names of the findings, and of the differences between its bodies, that the
 *     author accepts
 * @param translatedFrom the mark of its definition, if {@code translate} wrote one of the bodies
 * @param origins where each body is written, by its dialect in lower case. An overload that
 *     defaults make has none.
 */
public record OverloadNotes(
    int line,
    Optional<SourceSql> assumption,
    Tolerance tolerance,
    List<Omitted> omitted,
    Set<String> accepted,
    Optional<TranslationMark> translatedFrom,
    Map<String, SqlOrigin> origins) {
  static final OverloadNotes NONE =
      new OverloadNotes(
          0, Optional.empty(), Tolerance.NONE, List.of(), Set.of(), Optional.empty(), Map.of());

  public boolean accepts(Finding finding) {
    return accepted.contains(finding.toString());
  }

  /** A parameter that a call leaves out, and its default. */
  public record Omitted(String name, Type type, SourceSql value) {
    /** The default as a value of the parameter's type, if it has a text for a dialect. */
    public Optional<String> argument(String dialect) {
      return Dialect.named(dialect)
          .filter(named -> value.in(dialect).isPresent())
          .map(named -> in(named).asArgument());
    }

    /**
     * Why a call would refuse the default's text for a dialect, if that shows without an engine.
     */
    public Optional<String> refusal(Dialect dialect) {
      return in(dialect).refusal();
    }

    private DefaultValue in(Dialect dialect) {
      return new DefaultValue(dialect, value.in(dialect.toString()).orElseThrow(), type);
    }
  }
}
