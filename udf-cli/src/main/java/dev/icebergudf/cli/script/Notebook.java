package dev.icebergudf.cli.script;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Databricks notebook that was saved as a source file, or a Python program, which is read as one
 * cell. A comment parts the cells, and a cell in another language stands in comments of its own:
 *
 * <pre>
 * # COMMAND ----------
 * # DBTITLE 1,The cell's title
 * # MAGIC %sql
 * # MAGIC SELECT 1
 * </pre>
 *
 * @param language that of a cell which names none
 */
record Notebook(ScriptFile file, String language) {
  private static final String COMMENT = "(?:--|#|//)\\h*+";
  private static final Pattern HEADER =
      Pattern.compile("\\s*+(--|#|//)\\h*+Databricks\\hnotebook\\hsource\\h*+");
  private static final Pattern SEPARATOR =
      Pattern.compile("(?md)^\\h*+" + COMMENT + "COMMAND\\h++-{3,}+\\h*+$");
  private static final Pattern TITLE =
      Pattern.compile("(?md)^\\h*+" + COMMENT + "DBTITLE\\h\\d.*+");
  private static final Pattern MAGIC = Pattern.compile("(?md)^\\h*+" + COMMENT + "MAGIC(?:\\h|$)");
  private static final Pattern LANGUAGE = Pattern.compile("[\\s\\h]*+%\\h*+([\\w-]++)");

  /** Empty for a plain script. */
  static Optional<Notebook> of(ScriptFile file) {
    Matcher header = HEADER.matcher(file.text());
    if (header.lookingAt()) {
      String language =
          switch (header.group(1)) {
            case "--" -> "sql";
            case "#" -> "python";
            default -> "scala";
          };
      return Optional.of(
          new Notebook(
              new ScriptFile(
                  file.path(), keepLines(header.group()) + file.text().substring(header.end())),
              language));
    }
    if (ScriptFile.hasEnding(file.path(), ".py")) {
      return Optional.of(new Notebook(file, "python"));
    }
    return SEPARATOR.matcher(file.text()).find()
        ? Optional.of(new Notebook(file, "sql"))
        : Optional.empty();
  }

  /** The SQL that the cells run, and the other text in them that matters. */
  Stream<Statement> scripts(Predicate<String> matters) {
    List<Statement> cells = new ArrayList<>();
    int line = 1;
    for (String text : Splitter.on(SEPARATOR).split(file.text())) {
      if (!text.isBlank()) {
        cells.add(Statement.of(file.path(), line, text, Statement.Origin.NOTEBOOK));
      }
      line += keepLines(text).length();
    }
    return cells.stream().flatMap(cell -> scripts(cell, matters));
  }

  private Stream<Statement> scripts(Statement cell, Predicate<String> matters) {
    String code = MAGIC.matcher(TITLE.matcher(cell.text()).replaceAll("")).replaceAll("");
    Matcher named = LANGUAGE.matcher(code);
    boolean isNamed = named.lookingAt();
    Statement script =
        cell.at(0, isNamed ? keepLines(named.group()) + code.substring(named.end()) : code);
    String kind = isNamed ? Ascii.toLowerCase(named.group(1)) : language;
    return switch (kind) {
      case "sql" -> Stream.of(script);
      case "python", "py" -> PythonProgram.scripts(script, matters);
      case "md", "md-sandbox" -> Stream.empty();
      case "run" ->
          Stream.of(
              cell.at(0, code)
                  .at(code.indexOf('%'), code.strip())
                  .unreadable("it runs another notebook; give that one as a file too"));
      default ->
          Stream.of(script.unreadable("it stands in a %" + kind + " cell"))
              .filter(each -> matters.test(each.text()));
    };
  }

  private static String keepLines(String text) {
    return CharMatcher.is('\n').retainFrom(text);
  }
}
