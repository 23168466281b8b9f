package dev.icebergudf.cli.library;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part of a body that may give another value for the same arguments. As in both engines, reading
 * a table is none.
 *
 * @param isCertain false for a word that may also be the name of a column
 */
public record Volatility(Kind kind, Span span, boolean isCertain) {
  /** What the value depends on. */
  public enum Kind {
    SESSION("reads the user or the session"),
    DATE("reads the date"),
    CLOCK("reads the clock"),
    RANDOM("is random"),
    PROCESS("depends on the process that runs it");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    /** Whether two calls agree that one user makes on one day, in either engine. */
    public boolean isRepeatable() {
      return this == SESSION || this == DATE;
    }

    /** Words that follow the name of a construct, such as "reads the clock". */
    public String description() {
      return description;
    }
  }

  /**
   * Functions of either engine. The engines call only the random ones and some of the last kind
   * nondeterministic, since the others keep their value for the length of a query. An integration
   * test checks that each which they do call so is here.
   */
  private static final Map<Kind, Set<String>> FUNCTIONS =
      Map.of(
          Kind.SESSION,
          Set.of(
              "current_user",
              "session_user",
              "user",
              "current_groups",
              "current_timezone",
              "current_catalog",
              "current_database",
              "current_schema"),
          Kind.DATE,
          Set.of("current_date", "curdate"),
          Kind.CLOCK,
          Set.of("now", "current_time", "current_timestamp", "localtime", "localtimestamp"),
          Kind.RANDOM,
          Set.of("rand", "randn", "random", "randstr", "uniform", "shuffle", "uuid", "aes_encrypt"),
          Kind.PROCESS,
          Set.of(
              "version",
              "reflect",
              "try_reflect",
              "java_method",
              "monotonically_increasing_id",
              "spark_partition_id",
              "input_file_name",
              "input_file_block_start",
              "input_file_block_length"));

  /** The functions that each grammar also has with no brackets, as keywords or as names. */
  private static final Map<Dialect, Set<String>> BARE_FUNCTIONS =
      Map.of(
          Dialect.TRINO,
          Set.of(
              "current_date",
              "current_time",
              "current_timestamp",
              "localtime",
              "localtimestamp",
              "current_user"),
          Dialect.SPARK,
          Set.of(
              "current_date",
              "current_time",
              "current_timestamp",
              "localtimestamp",
              "current_user",
              "session_user",
              "user"));

  /** Spark reads these words as dates and times of the clock. */
  private static final Pattern CLOCK_TEXT =
      Pattern.compile("(?is)\\s*(?:(now)|today|yesterday|tomorrow)\\b.*");

  /** Those of a body itself, and not of the library's functions that it calls. */
  public static List<Volatility> in(Parsers parsers, Dialect dialect, Heading heading, Body body) {
    List<Volatility> found = new ArrayList<>();
    for (Call call : body.calls()) {
      kindOf(dialect, call)
          .ifPresent(kind -> found.add(new Volatility(kind, call.name().span(), true)));
    }
    boolean followsDot = false;
    for (SyntaxNode token : parsers.of(dialect).tokens(body.sql())) {
      String word = Ascii.toLowerCase(token.text());
      if (!followsDot && !heading.hasParameter(token.identifier())) {
        boolean isCertain = !word.equals("user") || !body.holdsQuery();
        kindOfWord(dialect, word)
            .ifPresent(kind -> found.add(new Volatility(kind, token.span(), isCertain)));
      }
      followsDot = token.says(".");
    }
    for (Literal literal : body.literals()) {
      Matcher clock = CLOCK_TEXT.matcher(literal.value());
      if (dialect == Dialect.SPARK && literal.kind() == Literal.Kind.TYPED && clock.matches()) {
        found.add(
            new Volatility(clock.group(1) == null ? Kind.DATE : Kind.CLOCK, literal.span(), true));
      }
    }
    return found;
  }

  /** What a function of an engine's own depends on, beside its arguments. */
  public static Optional<Kind> ofBuiltIn(String name) {
    String folded = Ascii.toLowerCase(name);
    return FUNCTIONS.entrySet().stream()
        .filter(entry -> entry.getValue().contains(folded))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static Optional<Kind> kindOf(Dialect dialect, Call call) {
    if (!BuiltIns.has(dialect, call.name())) {
      return Optional.empty();
    }
    return call.name().last().is("unix_timestamp") && call.arguments().isEmpty()
        ? Optional.of(Kind.CLOCK)
        : ofBuiltIn(call.name().last().text());
  }

  private static Optional<Kind> kindOfWord(Dialect dialect, String word) {
    if (word.equals("tablesample")) {
      return Optional.of(Kind.RANDOM);
    }
    return BARE_FUNCTIONS.getOrDefault(dialect, Set.of()).contains(word)
        ? ofBuiltIn(word)
        : Optional.empty();
  }
}
