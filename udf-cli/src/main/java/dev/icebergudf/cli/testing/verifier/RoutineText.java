package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.library.Volatility;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.generator.Hints;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the SQL of a routine, and of all that it calls, tells the verifier. It may also cover a
 * published version of them.
 */
final class RoutineText {
  private static final int MAX_LITERALS = 40;
  private static final int MAX_LITERAL_LENGTH = 200;
  private static final Set<Literal.Kind> USEFUL_LITERALS =
      Set.of(Literal.Kind.NUMBER, Literal.Kind.STRING, Literal.Kind.TYPED);

  /** What stands between two names that are compared, either of them perhaps within a call. */
  private static final Pattern COMPARISON = Pattern.compile("[\\s)]*+[<=>!]++\\s*+(\\w*\\(\\s*+)?");

  private record Text(Routine routine, Dialect dialect, Body body) {}

  private final Routine routine;
  private final SourceParser parser;
  private final SourceFile source;
  private final List<Text> current = new ArrayList<>();
  private final List<Text> published = new ArrayList<>();
  private final Set<Volatility.Kind> volatility = EnumSet.noneOf(Volatility.Kind.class);
  private final Set<String> words = new HashSet<>();
  private final Set<List<String>> comparedNames = new HashSet<>();
  private boolean isSecure;

  RoutineText(Routine routine, SourceParser parser) {
    this.routine = routine;
    this.parser = parser;
    this.source = parser.source(routine.function());
    read(routine, parser, current);
  }

  /** Also takes the routine as it is published, and the parser of the store's functions. */
  RoutineText(Routine routine, SourceParser parser, Routine before, SourceParser store) {
    this(routine, parser);
    read(before, store, published);
  }

  Routine routine() {
    return routine;
  }

  /** Whether its inputs and its answers may show the constants of a secure body. */
  boolean isSecure() {
    return isSecure;
  }

  /** Whether one user gets one answer for one input, whatever its hint says. */
  boolean isRepeatable() {
    return volatility.stream().allMatch(Volatility.Kind::isRepeatable);
  }

  /** Values that vary from call to call can be compared only on whether there is one. */
  BiPredicate<CallResult, CallResult> agreement(Tolerance tolerance) {
    return isRepeatable()
        ? (one, other) -> one.matches(other, tolerance)
        : (one, other) -> one.isAnswer() == other.isAnswer();
  }

  /** Whether it names no parameter, no column and no table, and reads nothing else either. */
  boolean isConstant() {
    return volatility.isEmpty()
        && bodies().allMatch(body -> body.references().isEmpty() && body.tables().isEmpty());
  }

  /** If it reads the user, those that its tests and the tests of its callees run as. */
  List<String> users() {
    return current.stream()
        .filter(text -> volatility.contains(Volatility.Kind.SESSION))
        .flatMap(
            text ->
                parser
                    .source(text.routine().function())
                    .testsOf(text.routine().overload())
                    .stream())
        .flatMap(test -> test.user().stream())
        .distinct()
        .toList();
  }

  /** With no letter case. */
  List<String> parameterNames() {
    return routine.parameters().stream().map(each -> LetterCase.fold(each.name())).toList();
  }

  /** The tables that it reads, as a statement in the table catalog names them. */
  List<String> tables(Dialect dialect) {
    return texts()
        .filter(text -> text.dialect() == dialect)
        .flatMap(text -> text.body().tables().stream().map(name -> qualify(text, name)))
        .distinct()
        .toList();
  }

  /** From 0 up, how likely it is that a column holds the values for a parameter. */
  int affinity(String parameter, String column) {
    return (comparedNames.contains(List.of(parameter, column)) ? 4 : 0)
        + (parameter.equals(column) ? 2 : 0)
        + (words.contains(column) ? 1 : 0);
  }

  /** The highest affinity that a column has to any parameter. */
  int affinity(String column) {
    return parameterNames().stream().mapToInt(each -> affinity(each, column)).max().orElse(0);
  }

  List<String> bodyLiterals() {
    return literals(bodies()).distinct().toList();
  }

  /** For each test that expects an answer, its arguments. One that is no plain literal is null. */
  List<List<@Nullable Object>> testArguments() {
    List<List<@Nullable Object>> calls = new ArrayList<>();
    for (FunctionTest test : source.testsOf(routine.overload())) {
      List<@Nullable Object> values = new ArrayList<>();
      for (SourceSql argument : test.arguments()) {
        values.add(
            parser.expression(argument).values().stream()
                .flatMap(body -> body.literalAt(body.span()).stream())
                .filter(literal -> literal.kind() != Literal.Kind.NULL)
                .map(Literal::value)
                .findFirst()
                .orElse(null));
      }
      if (!(test.expected() instanceof FunctionTest.Failure)) {
        calls.add(values);
      }
    }
    return calls;
  }

  /**
   * The literals, of either version, that an edit has touched or lies next to. A change from {@code
   * n > 50} to {@code n >= 50} shows on no other input than 50.
   */
  List<String> changedLiterals() {
    if (published.isEmpty()) {
      return List.of();
    }
    Map<String, String> now = literalsByContext(current);
    Map<String, String> before = literalsByContext(published);
    MapDifference<String, String> edits = Maps.difference(now, before);
    return some(Stream.concat(
            edits.entriesOnlyOnLeft().values().stream(),
            edits.entriesOnlyOnRight().values().stream()))
        .toList();
  }

  /** From the edits, the tests' arguments, the bodies, the assumption, and some cells of tables. */
  Hints hints(List<Object> cells) {
    OverloadNotes notes = source.notesOn(routine.overload());
    List<Body> written = new ArrayList<>();
    for (Definition overload : source.metadata().definitions()) {
      // The overloads that defaults make share their tests with the one that was written.
      if (source.notesOn(overload).line() == notes.line()) {
        for (FunctionTest test : source.testsOf(overload)) {
          test.arguments().forEach(sql -> written.addAll(parser.expression(sql).values()));
        }
      }
    }
    bodies().forEach(written::add);
    notes.assumption().ifPresent(sql -> written.addAll(parser.expression(sql).values()));
    return new Hints(
        Streams.concat(
                changedLiterals().stream(),
                some(literals(written.stream())),
                some(cells.stream().map(Object::toString)))
            .distinct()
            .toList(),
        words);
  }

  private void read(Routine start, SourceParser library, List<Text> texts) {
    isSecure |= library.reachesSecure(start);
    for (Routine each : library.withCallees(start)) {
      library
          .bodies(each)
          .forEach(
              (dialect, body) -> {
                texts.add(new Text(each, dialect, body));
                library.volatility(each, dialect).forEach(part -> volatility.add(part.kind()));
                readWords(body);
                readComparisons(body);
              });
    }
  }

  private void readWords(Body body) {
    char[] code = body.sql().toCharArray();
    body.literals().forEach(each -> Arrays.fill(code, each.span().start(), each.span().end(), ' '));
    Splitter.onPattern("\\W+").split(Ascii.toLowerCase(new String(code))).forEach(words::add);
  }

  private void readComparisons(Body body) {
    for (int i = 1; i < body.references().size(); i++) {
      Name left = body.references().get(i - 1);
      Name right = body.references().get(i);
      int start = Math.min(left.span().end(), right.span().start());
      if (COMPARISON.matcher(body.sql()).region(start, right.span().start()).matches()) {
        List<String> names =
            Stream.of(left, right).map(name -> LetterCase.fold(name.last().text())).toList();
        comparedNames.add(names);
        comparedNames.add(Lists.reverse(names));
      }
    }
  }

  private Stream<Text> texts() {
    return Stream.concat(current.stream(), published.stream());
  }

  private Stream<Body> bodies() {
    return texts().map(Text::body);
  }

  private static String qualify(Text text, Name table) {
    Dialect dialect = text.dialect();
    String name = table.parts().stream().map(dialect::quote).collect(joining("."));
    return table.parts().size() == 1
        ? Sandbox.schema(dialect, text.routine().function().namespace()) + "." + name
        : name;
  }

  /** A literal's context is its place, and the text from the literal before it to the one after. */
  private static Map<String, String> literalsByContext(List<Text> texts) {
    Map<String, String> byContext = new LinkedHashMap<>();
    for (Text text : texts) {
      String sql = text.body().sql();
      List<Literal> literals =
          text.body().literals().stream()
              .filter(each -> USEFUL_LITERALS.contains(each.kind()))
              .toList();
      for (int i = 0; i < literals.size(); i++) {
        Literal literal = literals.get(i);
        int start = i == 0 ? 0 : literals.get(i - 1).span().start();
        int end = i + 1 == literals.size() ? sql.length() : literals.get(i + 1).span().end();
        String context =
            "%s %s %s %s"
                .formatted(
                    text.routine(),
                    text.dialect(),
                    literal.span().start() - start,
                    sql.substring(start, end));
        byContext.put(context, literal.value());
      }
    }
    return byContext;
  }

  private static Stream<String> literals(Stream<Body> bodies) {
    return bodies
        .flatMap(body -> body.literals().stream())
        .filter(literal -> USEFUL_LITERALS.contains(literal.kind()))
        .map(Literal::value);
  }

  private static Stream<String> some(Stream<String> literals) {
    return literals
        .filter(text -> text.length() <= MAX_LITERAL_LENGTH)
        .distinct()
        .limit(MAX_LITERALS);
  }
}
