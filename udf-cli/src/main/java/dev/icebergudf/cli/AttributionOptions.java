package dev.icebergudf.cli;

import com.google.common.base.CharMatcher;
import dev.icebergudf.server.store.Attribution;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say, for a function's history, who changes it and why. */
final class AttributionOptions {
  /** The server reads a function's whole history for each load. */
  private static final int MAX_LENGTH = 2000;

  @Option(names = "--message", paramLabel = "TEXT", description = "Why, for the history.")
  private @Nullable String message;

  @Option(
      names = "--author",
      paramLabel = "NAME",
      description = "Who, for the history. Default: the user's login name.")
  private @Nullable String author = System.getProperty("user.name");

  Attribution attribution() {
    return new Attribution(text("--author", author, ""), text("--message", message, "\r\n\t"));
  }

  private static Optional<String> text(String flag, @Nullable String value, String controls) {
    if (value == null || value.isBlank()) {
      return Optional.empty();
    }
    if (value.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(flag + " may have at most " + MAX_LENGTH + " characters");
    }
    if (CharMatcher.javaIsoControl()
        .and(CharMatcher.noneOf(controls))
        .matchesAnyOf(value.strip())) {
      throw new IllegalArgumentException(flag + " cannot hold a control character");
    }
    return Optional.of(value.strip());
  }
}
