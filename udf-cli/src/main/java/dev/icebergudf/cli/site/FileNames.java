package dev.icebergudf.cli.site;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.icebergudf.catalog.FunctionIdentifier;

/** The names of the site's files, which all lie in one folder. Each is its own relative URL too. */
final class FileNames {
  static final String INDEX = "index.html";
  static final String STYLE = "site.css";
  static final String SCRIPT = "site.js";
  static final String PAGE_EXTENSION = ".html";

  private static final int MAX_STEM_LENGTH = 100;
  private static final int HASH_DIGITS = 20;

  /** What means the same in a URL and on every file system, even one that ignores letter case. */
  private static final CharMatcher PLAIN =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')).or(CharMatcher.is('_'));

  private FileNames() {}

  /**
   * Such as {@code fin-eu-vat.html}. A name that is not short and plain also gets a hash, after two
   * hyphens. It depends on no other function, so a link to a page stays good. Since it has a hyphen
   * before its only dot, it is never the index, nor a name that Windows reserves.
   */
  static String pageOf(FunctionIdentifier function) {
    String stem = String.join("-", function.levels());
    if (stem.length() <= MAX_STEM_LENGTH
        && function.levels().stream()
            .allMatch(level -> !level.isEmpty() && PLAIN.matchesAllOf(level))) {
      return stem + PAGE_EXTENSION;
    }
    String readable = PLAIN.negate().trimAndCollapseFrom(Ascii.toLowerCase(stem), '-');
    String hash = Hashing.sha256().hashUnencodedChars(function.toString()).toString();
    return "%s--%s%s"
        .formatted(
            readable.isEmpty() ? "function" : Ascii.truncate(readable, MAX_STEM_LENGTH, ""),
            hash.substring(0, HASH_DIGITS),
            PAGE_EXTENSION);
  }
}
