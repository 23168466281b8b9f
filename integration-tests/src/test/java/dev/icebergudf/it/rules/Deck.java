package dev.icebergudf.it.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Draws at random, but gives every item once before it gives any again. */
final class Deck<T> {
  private final List<T> items;
  private final Random random;
  private final List<T> left = new ArrayList<>();

  Deck(List<T> items, Random random) {
    this.items = List.copyOf(items);
    this.random = random;
  }

  T draw() {
    if (left.isEmpty()) {
      left.addAll(items);
      Collections.shuffle(left, random);
    }
    return left.removeLast();
  }
}
