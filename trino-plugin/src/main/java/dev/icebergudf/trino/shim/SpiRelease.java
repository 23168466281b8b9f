package dev.icebergudf.trino.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.io.Resources;
import io.trino.spi.function.FunctionMetadata;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * The members of Trino's SPI and parser whose names or signatures change between releases. Some are
 * inherited, from classes that have two sources, in {@code src/since-N} and {@code src/before-N}.
 */
public final class SpiRelease extends ChangedIn482 {
  /** The release of Trino that this plugin is built for. */
  public static final String NUMBER = readNumber();

  private SpiRelease() {}

  /** A vendor may put a label after the number, as in {@code 479-amzn-1}. */
  public static boolean isBuiltFor(String version) {
    return version.startsWith(NUMBER)
        && CharMatcher.inRange('0', '9').indexIn(version, NUMBER.length()) != NUMBER.length();
  }

  /** Before Trino 482, an empty description is refused. */
  public static FunctionMetadata.Builder describe(FunctionMetadata.Builder function, String doc) {
    return doc.isEmpty() ? function.noDescription() : function.description(doc);
  }

  private static String readNumber() {
    try {
      return Resources.toString(Resources.getResource(SpiRelease.class, "release.txt"), UTF_8)
          .strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
