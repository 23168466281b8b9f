package dev.icebergudf.cli.importing;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A source that an import has made.
 *
 * @param isThere whether the file is there already, with this very text
 */
public record NewSource(Path file, String text, boolean isThere) {
  /** Fails if another file has come to be in its place. */
  public void write() throws IOException {
    MoreFiles.createParentDirectories(file);
    Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
  }
}
