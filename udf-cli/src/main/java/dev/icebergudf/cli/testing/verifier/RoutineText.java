package dev.icebergudf.cli.testing.verifier;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Literal;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.generator.Hints;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the SQL of a routine, and of all that it calls, tells the verifier. */
final class RoutineText {
  private static final int MAX_LITERALS = 40;
  private static final int MAX_LITERAL_LENGTH = 200;
  private static final int MAX_SETUP_TOKENS = 500;
  private static final Set<Literal.Kind> USEFUL_LITERALS =
      Set.of(Literal.Kind.NUMBER, Literal.Kind.STRING, Literal.Kind.TYPED);
  private static final Pattern CONSTANT_TOKEN = Pattern.compile("'(.*)'|(\\d[\\d.]*)");

  /** The date is not among these, since both engines run in one zone at one time. */
  private static final Set<String> VOLATILE_KEYWORDS =
      Set.of(
          "current_timestamp",
          "current_time",
          "localtimestamp",
          "localtime",
          "current_user",
          "session_user");

  private static final Set<String> VOLATILE_FUNCTIONS =
      Set.of("rand", "randn", "random", "randstr", "uniform", "shuffle", "uuid", "now", "user");

  private final SourceFile source;
  private final Routine routine;
  private final SourceParser parser;
  private final List<Body> bodies = new ArrayList<>();

  /** A report shows the inputs, so none may come from a constant of a secure body. */
  private final List<Body> openBodies = new ArrayList<>();

  RoutineText(SourceFile source, Routine routine, SourceParser parser) {
    this.source = source;
    this.routine = routine;
    this.parser = parser;
    parser
        .withCallees(routine)
        .forEach(
            (each, itsSource) -> {
              Collection<Body> parsed = parser.bodies(each).values();
              bodies.addAll(parsed);
              openBodies.addAll(itsSource.metadata().secure() ? List.of() : parsed);
            });
  }

  /** Whether it reads the clock, the user or random numbers, whatever its hint says. */
  boolean isVolatile() {
    return !Collections.disjoint(words(), VOLATILE_KEYWORDS)
        || bodies.stream().flatMap(body -> body.calls().stream()).anyMatch(RoutineText::isVolatile);
  }

  /** From the tests' arguments, the bodies, the assumption, and the rows that the set-up writes. */
  Hints hints() {
    OverloadNotes notes = source.notesOn(routine.overload());
    List<Body> texts = new ArrayList<>();
    for (Definition overload : source.metadata().definitions()) {
      // The overloads that defaults make share their tests with the one that was written.
      if (source.notesOn(overload).line() == notes.line()) {
        for (FunctionTest test : source.testsOf(overload)) {
          test.arguments().forEach(sql -> texts.addAll(parser.expression(sql).values()));
        }
      }
    }
    texts.addAll(openBodies);
    notes.assumption().ifPresent(sql -> texts.addAll(parser.expression(sql).values()));
    Stream<String> written =
        texts.stream()
            .flatMap(body -> body.literals().stream())
            .filter(literal -> USEFUL_LITERALS.contains(literal.kind()))
            .map(Literal::value);
    return new Hints(
        Stream.concat(some(written), some(setUpConstants())).distinct().toList(), words());
  }

  /** A lookup answers only for the keys that its tables hold. */
  private Stream<String> setUpConstants() {
    if (bodies.stream().allMatch(body -> body.tables().isEmpty())) {
      return Stream.empty();
    }
    return source.setup().stream()
        .flatMap(statement -> parser.tokens(statement.sql(), MAX_SETUP_TOKENS).stream())
        .map(CONSTANT_TOKEN::matcher)
        .filter(Matcher::matches)
        .map(token -> requireNonNullElse(token.group(1), token.group()));
  }

  private Set<String> words() {
    Set<String> words = new HashSet<>();
    for (Body body : bodies) {
      char[] code = body.sql().toCharArray();
      body.literals()
          .forEach(each -> Arrays.fill(code, each.span().start(), each.span().end(), ' '));
      Splitter.onPattern("\\W+").split(Ascii.toLowerCase(new String(code))).forEach(words::add);
    }
    return words;
  }

  private static Stream<String> some(Stream<String> literals) {
    return literals
        .filter(text -> text.length() <= MAX_LITERAL_LENGTH)
        .distinct()
        .limit(MAX_LITERALS);
  }

  private static boolean isVolatile(Call call) {
    String name = LetterCase.fold(String.join(".", call.name().parts()));
    return VOLATILE_FUNCTIONS.contains(name)
        || (name.equals("unix_timestamp") && call.arguments().isEmpty());
  }
}
