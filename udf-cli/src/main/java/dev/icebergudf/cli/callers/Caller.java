package dev.icebergudf.cli.callers;

import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.Comparator;
import java.util.Locale;

/**
 * Something that holds SQL, and so may call a function.
 *
 * @param line the place in a file, from 1, or 0 for the whole of it and for any other kind
 */
public record Caller(Kind kind, String name, int line) implements Comparable<Caller> {
  /** Where the SQL is kept. */
  public enum Kind {
    FUNCTION,
    VIEW,
    FILE,
    DBT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final Comparator<Caller> ORDER =
      Comparator.comparing(Caller::kind).thenComparing(Caller::name).thenComparingInt(Caller::line);

  Caller(Kind kind, String name) {
    this(kind, name, 0);
  }

  static Caller of(FunctionIdentifier function) {
    return new Caller(Kind.FUNCTION, function.toString());
  }

  /**
   * The lines of a view or of compiled SQL are none that an editor shows, so only a file has one.
   */
  Caller at(int place) {
    return kind == Kind.FILE ? new Caller(kind, name, place) : this;
  }

  /** The name, with the line if there is one. */
  public String place() {
    return line == 0 ? name : name + ":" + line;
  }

  @Override
  public int compareTo(Caller other) {
    return ORDER.compare(this, other);
  }

  /** As it stands in a sentence, where a view's name would pass for a function's. */
  @Override
  public String toString() {
    return kind == Kind.VIEW ? "the view " + name : place();
  }
}
