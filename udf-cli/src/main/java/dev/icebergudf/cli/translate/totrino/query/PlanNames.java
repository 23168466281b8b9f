package dev.icebergudf.cli.translate.totrino.query;

import static java.util.stream.Collectors.toSet;

import dev.icebergudf.cli.translate.sql.Identifiers;
import dev.icebergudf.text.LetterCase;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The names in one body's queries: those that the author wrote, and new ones that clash with none.
 */
final class PlanNames {
  private static final String PART = "(\\w++|`[^`]*+`)";
  private static final Pattern QUALIFIED =
      Pattern.compile("(?<![\\w`])" + PART + "\\.(?=" + PART + ")");
  private static final Pattern WORD = Pattern.compile(PART);
  private static final Pattern STAR = Pattern.compile("(?i)SELECT\\s++(DISTINCT\\s++)?\\*");

  private final Set<String> words;
  private final Set<List<String>> qualified;
  private final boolean hasStar;
  private final Set<String> relations;

  PlanNames(String sql) {
    words = WORD.matcher(sql).results().map(word -> key(word.group())).collect(toSet());
    qualified =
        QUALIFIED
            .matcher(sql)
            .results()
            .map(name -> List.of(key(name.group(1)), key(name.group(2))))
            .collect(toSet());
    hasStar = STAR.matcher(sql).find();
    relations = new HashSet<>(words);
  }

  /** Whether the author wrote a column with its relation, anywhere. */
  boolean isWrittenQualified(Column column) {
    return qualified.contains(List.of(key(column.relation()), key(column.name())));
  }

  boolean hasStar() {
    return hasStar;
  }

  /** Whether a name is the author's, and not one that Spark made from an expression's text. */
  boolean isWritten(String name) {
    return words.contains(key(name));
  }

  /** An alias for a relation that the author did not name. */
  String newRelation() {
    return unused("t", relations);
  }

  /** A name for each column of a derived table, no two alike. */
  List<String> distinct(List<String> wished) {
    Set<String> taken = new HashSet<>();
    return wished.stream()
        .map(name -> unused(Identifiers.isPlain(name) || isWritten(name) ? name : "col", taken))
        .toList();
  }

  /** The wished name, or that with a number. It is added to those that are taken. */
  static String unused(String wish, Set<String> taken) {
    String name = wish;
    for (int i = 2; !taken.add(key(name)); i++) {
      name = wish + "_" + i;
    }
    return name;
  }

  static String key(String name) {
    return LetterCase.fold(name.replace("`", ""));
  }
}
