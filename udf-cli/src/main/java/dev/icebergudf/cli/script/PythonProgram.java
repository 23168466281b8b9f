package dev.icebergudf.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the SQL in Python by its string literals. It runs nothing, and follows no variable. */
final class PythonProgram {
  private static final String NOT_CONSTANT =
      "Python works out its text as it runs; pass it to spark.sql as one constant";

  /** A comment, a call whose first argument matters here, or the start of any other string. */
  private static final Pattern NEXT =
      Pattern.compile(
          "(?d)(?<comment>#.*+)|\\bspark[\\s\\\\]*+\\.(?:(?<sql>sql)|(?<setting>conf\\.set))\\h*+\\("
              + PythonString.GAP
              + "(?="
              + PythonString.START
              + ")|(?="
              + PythonString.START
              + ")");

  private static final Pattern END_OF_CALL =
      Pattern.compile(PythonString.GAP + ",?" + PythonString.GAP + "\\)");
  private static final Pattern SETTING_VALUE =
      Pattern.compile("\\s*+,\\s*+(?:(True|False)|[\"'](\\w++)[\"'])\\s*+\\)");

  private final Statement cell;
  private final String program;
  private final Predicate<String> matters;
  private final List<Statement> scripts = new ArrayList<>();

  // The line that the reading has reached, where it starts, and how far it has been counted.
  private int line;
  private int lineStart;
  private int counted;

  private PythonProgram(Statement cell, Predicate<String> matters) {
    this.matters = matters;
    this.cell = cell;
    this.program = cell.text();
    this.line = cell.line();
  }

  /** What it passes to {@code spark.sql}, and its other strings that matter. */
  static Stream<Statement> scripts(Statement cell, Predicate<String> matters) {
    PythonProgram reader = new PythonProgram(cell, matters);
    Matcher next = NEXT.matcher(cell.text());
    int position = 0;
    while (next.find(position)) {
      position = next.group("comment") == null ? reader.read(next) : next.end();
    }
    return reader.scripts.stream();
  }

  /** Reads the string that follows a match, and returns its end. */
  private int read(Matcher next) {
    advanceTo(next.start());
    Statement.Origin origin =
        Character.isWhitespace(program.charAt(lineStart))
            ? Statement.Origin.PYTHON_BLOCK
            : cell.origin();
    advanceTo(next.end());
    PythonString string = PythonString.read(program, next.end());
    Statement script = Statement.of(cell.file(), line, string.value(), origin);
    if (next.group("sql") != null) {
      boolean isWhole = string.isConstant() && after(string, END_OF_CALL).lookingAt();
      scripts.add(isWhole ? script : script.unreadable(NOT_CONSTANT));
    } else if (next.group("setting") != null) {
      Matcher value = after(string, SETTING_VALUE);
      String given =
          value.lookingAt() ? Objects.requireNonNullElse(value.group(1), value.group(2)) : "?";
      scripts.add(script.at(0, "SET " + string.value() + " = " + given));
    } else if (matters.test(string.value())) {
      scripts.add(script.unreadable(NOT_CONSTANT));
    }
    return string.end();
  }

  private Matcher after(PythonString string, Pattern pattern) {
    return pattern.matcher(program).region(string.end(), program.length());
  }

  private void advanceTo(int position) {
    for (; counted < position; counted++) {
      if (program.charAt(counted) == '\n') {
        line++;
        lineStart = counted + 1;
      }
    }
  }
}
