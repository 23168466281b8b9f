package dev.icebergudf.cli.source.reader;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a mistyped one was meant to be. */
final class Spelling {
  private Spelling() {}

  static Optional<String> nearest(String typed, Collection<String> words, int maxEdits) {
    String word = typed.toLowerCase(Locale.ROOT);
    return words.stream()
        .filter(known -> Math.abs(known.length() - word.length()) <= maxEdits)
        .filter(known -> edits(word, known) <= maxEdits)
        .min(Comparator.comparingInt(known -> edits(word, known)));
  }

  /** Counts insertions, deletions, replacements and swaps of two neighbours. */
  private static int edits(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
