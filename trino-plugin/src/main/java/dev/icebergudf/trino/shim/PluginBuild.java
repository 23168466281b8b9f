package dev.icebergudf.trino.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Properties;
import java.util.Set;

/**
 * What this build of the plugin is for, and where it is known to work.
 *
 * @param trinoVersion the version that it was compiled against, with any vendor's label
 * @param hasInliner false in a zip that uses the public SPI alone
 * @param tested the releases that this project's own tests run on
 * @param checked the versions on which {@code bin/trino-zip check} has passed. It writes them into
 *     the plugin's jar, so that they cannot outlast an upgrade.
 */
public record PluginBuild(
    String trinoVersion, boolean hasInliner, Set<String> tested, Set<String> checked) {
  public static final PluginBuild CURRENT = read();

  /** Whether a Trino is of the release that this was compiled against, whatever their labels. */
  public boolean isBuiltFor(String version) {
    return number(version).equals(number(trinoVersion));
  }

  /**
   * Whether the plugin may start on a Trino. A build against a tested release needs no check of its
   * own, but for a zip on the SPI alone, which is meant for other releases too.
   */
  public boolean isVerifiedOn(String version) {
    return checked.contains(version)
        || (tested.contains(trinoVersion) && (hasInliner || tested.contains(number(version))));
  }

  /** A vendor may put a label after the number, as in {@code 479-amzn-1}. */
  private static String number(String version) {
    int label = CharMatcher.inRange('0', '9').negate().indexIn(version);
    return label < 0 ? version : version.substring(0, label);
  }

  private static PluginBuild read() {
    try (InputStream file =
        Resources.getResource(PluginBuild.class, "build.properties").openStream()) {
      Properties build = new Properties();
      build.load(file);
      return new PluginBuild(
          requireNonNull(build.getProperty("trino")),
          Boolean.parseBoolean(build.getProperty("inliner")),
          lines("tested.txt"),
          lines("checked.txt"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> lines(String resource) throws IOException {
    URL file = PluginBuild.class.getResource(resource);
    return file == null ? Set.of() : Set.copyOf(Resources.readLines(file, UTF_8));
  }
}
