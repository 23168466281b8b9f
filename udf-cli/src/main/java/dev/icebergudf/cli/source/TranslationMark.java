package dev.icebergudf.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code translated-from} of a definition, such as {@code spark 3f9a1c0b2d 7b1e09aa31}. It
 * tells which body {@code translate} wrote, and whether either has changed since.
 *
 * @param source the dialect of the original
 * @param original the fingerprint of the original, with all else that its translation depends on
 * @param translation the fingerprint of the translation as it was written
 */
public record TranslationMark(Dialect source, String original, String translation) {
  /** The key of a definition that holds the mark. */
  public static final String KEY = "translated-from";

  private static final int DIGITS = 10;
  private static final Pattern FORM = Pattern.compile("(\\w+) +([0-9a-f]{10}) +([0-9a-f]{10})");

  /** How the two bodies stand to the mark. */
  public enum State {
    /** Neither has changed. */
    CURRENT,
    /** The original has changed, and the translation is as it was written. */
    STALE,
    /** The author has changed the translation, and so taken it over. */
    EDITED,
    /** The author has changed both. */
    BOTH_EDITED,
    /** One of them has been deleted. */
    ORPHANED
  }

  /** The mark for a translation of an overload, in a function with the given properties. */
  public static TranslationMark of(
      Dialect source, Definition overload, Map<String, String> properties, String translation) {
    // Marks are kept in users' files, so what goes into a fingerprint can never change.
    List<String> parts = new ArrayList<>();
    parts.add(source.bodyOf(overload).orElseThrow());
    parts.add(overload.functionType() + " " + overload.returnType());
    parts.add(overload.currentVersion().onNullInput().toString());
    overload.parameters().forEach(each -> parts.add(each.name() + " " + each.type()));
    new TreeMap<>(Maps.filterKeys(properties, key -> key.startsWith(source + ".")))
        .forEach((key, value) -> parts.add(key + "=" + value));

    return new TranslationMark(source, fingerprint(parts), fingerprint(List.of(translation)));
  }

  /** Reads what {@link #toString} gives. */
  public static Optional<TranslationMark> parse(String text) {
    Matcher words = FORM.matcher(text);
    return words.matches()
        ? Dialect.named(words.group(1))
            .map(source -> new TranslationMark(source, words.group(2), words.group(3)))
        : Optional.empty();
  }

  /** Compares the mark with the overload that has it. */
  public State stateOf(Definition overload, Map<String, String> properties) {
    Optional<String> translated = source.other().bodyOf(overload);
    if (source.bodyOf(overload).isEmpty() || translated.isEmpty()) {
      return State.ORPHANED;
    }
    TranslationMark now = of(source, overload, properties, translated.get());
    if (now.translation.equals(translation)) {
      return now.original.equals(original) ? State.CURRENT : State.STALE;
    }
    return now.original.equals(original) ? State.EDITED : State.BOTH_EDITED;
  }

  @Override
  public String toString() {
    return source + " " + original + " " + translation;
  }

  private static String fingerprint(List<String> parts) {
    Hasher hasher = Hashing.sha256().newHasher();
    parts.forEach(part -> hasher.putInt(part.length()).putString(part, UTF_8));
    return hasher.hash().toString().substring(0, DIGITS);
  }
}
