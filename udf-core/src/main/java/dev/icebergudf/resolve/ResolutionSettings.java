package dev.icebergudf.resolve;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The settings that decide which body a call runs.
 *
 * @param dialects the dialects to run, in order of preference
 * @param allowSecureInlining whether a secure body may appear in a plan that callers can read
 */
public record ResolutionSettings(List<String> dialects, boolean allowSecureInlining) {
  private static final String DIALECTS = "dialects";
  private static final String ALLOW_SECURE_INLINING = "allow-secure-inlining";

  /** The keys that {@link #from} reads. */
  public static final Set<String> KEYS = Set.of(DIALECTS, ALLOW_SECURE_INLINING);

  public ResolutionSettings {
    dialects = List.copyOf(dialects);
    checkArgument(!dialects.isEmpty(), "%s must name at least one dialect", DIALECTS);
  }

  /**
   * Reads settings whose keys have no engine's prefix, passing over other keys.
   *
   * @throws IllegalArgumentException if a value is not valid
   */
  public static ResolutionSettings from(Map<String, String> settings, String engineDialect) {
    String dialects = settings.getOrDefault(DIALECTS, engineDialect);
    String allow = settings.getOrDefault(ALLOW_SECURE_INLINING, "false");
    return new ResolutionSettings(
        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(dialects),
        switch (allow.strip().toLowerCase(Locale.ROOT)) {
          case "true" -> true;
          case "false" -> false;
          default ->
              throw new IllegalArgumentException(
                  ALLOW_SECURE_INLINING + " must be true or false, not \"" + allow + "\"");
        });
  }
}
