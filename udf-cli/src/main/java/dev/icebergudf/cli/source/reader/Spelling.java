package dev.icebergudf.cli.source.reader;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the word that a mistyped one was meant to be. */
final class Spelling {
  private Spelling() {}

  static Optional<String> nearest(String typed, Collection<String> words, int maxEdits) {
    String word = typed.toLowerCase(Locale.ROOT);
    DamerauLevenshteinDistance edits = new DamerauLevenshteinDistance(maxEdits);
    return words.stream()
        .filter(known -> edits.apply(word, known) >= 0)
        .min(Comparator.comparingInt(known -> edits.apply(word, known)));
  }
}
