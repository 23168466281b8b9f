package dev.icebergudf.catalog;

import com.google.common.base.Splitter;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A function's owner, tags and deprecation. The spec has no fields for them, so they are among its
 * properties. Any writer may have set those, so no value is an error.
 *
 * @param advice what to use in place of a deprecated function, if its author says
 */
public record FunctionLabels(
    Optional<String> owner, List<String> tags, boolean deprecated, Optional<String> advice) {
  /** The property that names who answers for the function. */
  public static final String OWNER = "owner";

  /** The property that holds the tags, with commas between them. */
  public static final String TAGS = "tags";

  /** The property that is {@code true}, or says what to use instead. */
  public static final String DEPRECATED = "deprecated";

  private static final Set<String> YES = Set.of("true", "yes", "on");
  private static final Set<String> NO = Set.of("", "false", "no", "off");

  /** Reads the labels from a function's properties. */
  public static FunctionLabels of(FunctionMetadata metadata) {
    Map<String, String> properties = metadata.properties();
    String deprecation = properties.getOrDefault(DEPRECATED, "").strip();
    String word = deprecation.toLowerCase(Locale.ROOT);
    boolean deprecated = !NO.contains(word);
    return new FunctionLabels(
        Optional.ofNullable(properties.get(OWNER)).map(String::strip).filter(s -> !s.isEmpty()),
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(properties.getOrDefault(TAGS, ""))
            .distinct()
            .toList(),
        deprecated,
        deprecated && !YES.contains(word) ? Optional.of(deprecation) : Optional.empty());
  }

  /** A line for each label that is set, such as {@code Owner: finance}. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    owner.ifPresent(name -> lines.add("Owner: " + name));
    if (!tags.isEmpty()) {
      lines.add("Tags: " + String.join(", ", tags));
    }
    if (deprecated) {
      lines.add("Deprecated: " + advice.orElse("true"));
    }
    return lines;
  }

  /** A doc with the labels after it, for a listing that has room for only one text. */
  public String after(String doc) {
    List<String> lines = describe();
    return lines.isEmpty() ? doc : (doc.strip() + " [" + String.join("; ", lines) + "]").strip();
  }

  /** What to tell a caller of the function that has these labels, if it is deprecated. */
  public Optional<String> warning(FunctionIdentifier function) {
    return deprecated
        ? Optional.of(function + " is deprecated" + advice.map(text -> ": " + text).orElse(""))
        : Optional.empty();
  }
}
