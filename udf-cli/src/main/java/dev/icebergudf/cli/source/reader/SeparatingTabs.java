package dev.icebergudf.cli.source.reader;

import com.google.common.primitives.Ints;
import java.io.StringReader;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/**
 * YAML lets a tab separate two tokens on a line, and SnakeYAML 2.6 and SnakeYAML Engine 3.0 do not.
 * This can go when one of them does.
 */
final class SeparatingTabs {
  private SeparatingTabs() {}

  /** Code points with a space for each such tab. Tabs that indent, or are in a value, stay. */
  static String toSpaces(int[] text) {
    if (!Ints.contains(text, '\t')) {
      return new String(text, 0, text.length);
    }
    int[] spaced = text.clone();
    boolean indenting = true;
    for (int i = 0; i < text.length; i++) {
      indenting = text[i] == '\n' || (indenting && (text[i] == ' ' || text[i] == '\t'));
      if (text[i] == '\t' && !indenting) {
        spaced[i] = ' ';
      }
    }
    String all = new String(spaced, 0, spaced.length);
    LoaderOptions options = new LoaderOptions();
    Scanner scanner = new ScannerImpl(new StreamReader(new StringReader(all)), options);
    // The scanner slows with each open bracket, and the file is refused past this depth anyway.
    int depth = 0;
    while (!scanner.checkToken(Token.ID.StreamEnd) && depth <= options.getNestingDepthLimit() + 1) {
      Token token = scanner.getToken();
      depth +=
          switch (token.getTokenId()) {
            case FlowSequenceStart, FlowMappingStart -> 1;
            case FlowSequenceEnd, FlowMappingEnd -> -1;
            default -> 0;
          };
      if (token instanceof ScalarToken value) {
        int start = value.getStartMark().getIndex();
        int end = value.getEndMark().getIndex();
        // The first line of a block is its header.
        boolean isBlock = text[start] == '|' || text[start] == '>';
        while (isBlock && start < end && text[start] != '\n') {
          start++;
        }
        System.arraycopy(text, start, spaced, start, end - start);
      }
    }
    return new String(spaced, 0, spaced.length);
  }
}
