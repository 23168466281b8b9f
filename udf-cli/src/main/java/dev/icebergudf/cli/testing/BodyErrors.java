package dev.icebergudf.cli.testing;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.Printable;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Turns an engine's error in a call into one about the source: it drops the positions in the
 * statement that made the call, and quotes the line of the body.
 *
 * <p>An engine has only text to give. For each body that it was in, from the outermost, the text
 * has "Cannot call f(x int), version 1, dialect trino: ". Trino puts the place in that body after
 * each of those, and Spark puts them all at the end, from the innermost to that in the statement.
 */
record BodyErrors(SourceParser parser, Routine routine, Dialect dialect) {
  private static final Pattern FRAME = Pattern.compile("(?i), version \\d+, dialect \\w+: ");
  private static final Pattern TRINO_PLACE = Pattern.compile("\\Aline (\\d{1,9}):(\\d{1,9}): ");
  private static final Pattern SPARK_PLACE = Pattern.compile("; line (\\d{1,9}) pos (\\d{1,9})");
  private static final Pattern SPARK_RUNTIME_PLACE =
      Pattern.compile("== SQL of FUNCTION (.+) ?\\(line (\\d{1,9}), position (\\d{1,9})\\) ==");
  private static final Pattern NO_SUCH_FUNCTION =
      Pattern.compile("not registered|UNRESOLVED_ROUTINE|UNRESOLVABLE_TABLE_VALUED_FUNCTION");

  String explain(String message) {
    // An overload that defaults make reaches the written body through a call for each of them.
    int depth = source().notesOn(routine.overload()).omitted().size();
    List<String> frames = Splitter.on(FRAME).limit(depth + 2).splitToList(message);
    if (frames.size() < depth + 2) {
      return message + runtimeOffset(message).map(this::quote).orElse("");
    }
    String detail = frames.get(depth + 1);
    String cause = SPARK_PLACE.matcher(TRINO_PLACE.matcher(detail).replaceFirst("")).replaceAll("");
    ParsedBody parsed = parser.parse(written(), dialect).orElse(null);
    if (parsed instanceof SyntaxError error) {
      return cause + quote(error.position());
    }
    if (parsed instanceof Body body) {
      return missingCallee(body, detail)
          .map(call -> describeMissing(call, cause) + quote(call.span().start()))
          .orElseGet(
              () -> cause + quote(analysisOffset(detail, depth).orElse(body.span().start())));
    }
    return cause + analysisOffset(detail, depth).map(this::quote).orElse("");
  }

  /** An engine names the function that it misses, unless the body is secure. */
  private Optional<Call> missingCallee(Body body, String detail) {
    List<Call> known = parser.callsIn(written(), dialect).stream().map(CallSite::call).toList();
    return body.calls().stream()
        .filter(call -> !known.contains(call) && !BuiltIns.has(dialect, call.name()))
        .filter(
            call ->
                isSecure()
                    || (NO_SUCH_FUNCTION.matcher(detail).find()
                        && Callees.mayCall(
                            detail,
                            new FunctionIdentifier(
                                routine.function().namespace(), call.name().last().text()))))
        .findFirst();
  }

  private String describeMissing(Call call, String cause) {
    String lack = "has no source in the folder, and is not built into " + dialect.title();
    return isSecure()
        ? cause + "\nA function that it calls " + lack
        : "it calls %s, which %s".formatted(call.name(), lack);
  }

  private Optional<Integer> analysisOffset(String detail, int depth) {
    if (dialect == Dialect.TRINO) {
      return TRINO_PLACE
          .matcher(detail)
          .results()
          .findFirst()
          .map(place -> offset(place.group(1), Integer.parseInt(place.group(2)) - 1));
    }
    List<MatchResult> places = SPARK_PLACE.matcher(detail).results().toList();
    return Lists.reverse(places).stream()
        .skip(depth + 1L)
        .findFirst()
        .map(place -> offset(place.group(1), Integer.parseInt(place.group(2))));
  }

  /** Only Spark says where a body failed as it ran. */
  private Optional<Integer> runtimeOffset(String message) {
    return SPARK_RUNTIME_PLACE
        .matcher(message)
        .results()
        .filter(
            place ->
                place.group(1).strip().equals(Sandbox.TABLE_CATALOG + "." + routine.function()))
        .findFirst()
        .map(place -> offset(place.group(2), Integer.parseInt(place.group(3)) - 1));
  }

  /** Takes a line from 1 and a column from 0. One past the end of its line stays on that line. */
  private int offset(String line, int column) {
    List<String> lines = Splitter.on('\n').splitToList(written().sql(dialect).orElseThrow());
    int index = Ints.constrainToRange(Integer.parseInt(line), 1, lines.size()) - 1;
    int start = lines.stream().limit(index).mapToInt(each -> each.length() + 1).sum();
    return start + Ints.constrainToRange(column, 0, Math.max(0, lines.get(index).length() - 1));
  }

  private String quote(int offset) {
    return parser
        .lineAt(written(), dialect, offset)
        .map(line -> "\n" + (isSecure() ? Printable.line(line.file() + ":" + line.number()) : line))
        .orElse("");
  }

  /** The overload that has the definition's own body. */
  private Routine written() {
    List<Type> signature = new ArrayList<>(routine.overload().signature());
    source().notesOn(routine.overload()).omitted().forEach(each -> signature.add(each.type()));
    return new Routine(routine.function(), source().metadata().definition(signature).orElseThrow());
  }

  private SourceFile source() {
    return parser.source(routine.function());
  }

  private boolean isSecure() {
    return source().metadata().secure();
  }
}
