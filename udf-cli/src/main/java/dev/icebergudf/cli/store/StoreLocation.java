package dev.icebergudf.cli.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a store is. */
public record StoreLocation(Path folder) {
  private static final Pattern URI = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):/.*");

  public static StoreLocation parse(String text) {
    Matcher uri = URI.matcher(text);
    if (uri.matches()) {
      throw new IllegalArgumentException(
          "A store is a folder, and the scheme '%s' is not supported".formatted(uri.group(1)));
    }
    return new StoreLocation(Path.of(text));
  }

  public FunctionStore open() throws IOException {
    return FunctionStore.open(folder);
  }

  public FunctionStore openOrNew() throws IOException {
    return FunctionStore.openOrNew(folder);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
