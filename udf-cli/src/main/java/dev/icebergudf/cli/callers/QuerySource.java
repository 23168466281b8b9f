package dev.icebergudf.cli.callers;

import dev.icebergudf.catalog.FunctionIdentifier;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;

/** A place outside the store where SQL is kept. */
public interface QuerySource {
  /** Takes what a source holds, a piece at a time, so that none has to fit in memory. */
  interface Sink {
    void accept(Query query);

    void unread(Unread unread);

    /** Takes a line about what is not searched by design. */
    void note(String line);

    /** Those of the wanted functions whose names a text has. */
    Set<FunctionIdentifier> mentionedIn(String text);
  }

  /**
   * Gives the sink each piece of its SQL, and each that it cannot read. It throws if it cannot be
   * read at all, or is past a limit.
   *
   * @return how much it gave, such as {@code 3 views}
   */
  String read(Sink sink) throws IOException;

  /** Such as {@code 1 view} or {@code 1,200 views}. */
  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
