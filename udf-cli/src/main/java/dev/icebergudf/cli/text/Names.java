package dev.icebergudf.cli.text;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;

/** Lists of names within a line. */
public final class Names {
  private static final int MAX_NAMES = 50;

  private Names() {}

  /** The first of some names, with commas between them, and then how many more there are. */
  public static String some(Collection<?> names) {
    return some(names, MAX_NAMES);
  }

  public static String some(Collection<?> names, int most) {
    return names.stream().limit(most).map(Object::toString).collect(joining(", "))
        + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
  }

  /** Such as {@code a, b and c}. */
  public static String all(List<String> names) {
    int last = names.size() - 1;
    return last < 1
        ? String.join("", names)
        : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
  }
}
