package dev.icebergudf.sandbox.result;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Pairs off the items of two lists. Numbers that are near one another may fit several partners, so
 * taking the first that fits is not enough: earlier pairs may have to give way.
 */
final class Pairing {
  private static final int NONE = -1;

  private final BiPredicate<Integer, Integer> fit;
  private final int[] partnerOfLeft;
  private final int[] partnerOfRight;

  private Pairing(int size, BiPredicate<Integer, Integer> fit) {
    this.fit = fit;
    partnerOfLeft = new int[size];
    partnerOfRight = new int[size];
    Arrays.fill(partnerOfLeft, NONE);
    Arrays.fill(partnerOfRight, NONE);
  }

  /** Whether every position on the left can have one on the right that fits, to itself. */
  static boolean exists(int size, BiPredicate<Integer, Integer> fit) {
    Pairing pairing = new Pairing(size, fit);
    return IntStream.range(0, size).allMatch(pairing::place);
  }

  /** Looks, breadth first, for a chain of exchanges that ends at an item with no partner. */
  private boolean place(int newcomer) {
    int size = partnerOfLeft.length;
    Map<Integer, Integer> wantedBy = new HashMap<>();
    Deque<Integer> seekers = new ArrayDeque<>(List.of(newcomer));
    while (!seekers.isEmpty()) {
      int left = seekers.remove();
      for (int step = 0; step < size; step++) {
        // Lists that are in one order pair off at the first try.
        int right = (left + step) % size;
        if (!wantedBy.containsKey(right) && fit.test(left, right)) {
          wantedBy.put(right, left);
          if (partnerOfRight[right] == NONE) {
            exchange(right, wantedBy);
            return true;
          }
          seekers.add(partnerOfRight[right]);
        }
      }
    }
    return false;
  }

  private void exchange(int free, Map<Integer, Integer> wantedBy) {
    for (int right = free; right != NONE; ) {
      int left = requireNonNull(wantedBy.get(right));
      int given = partnerOfLeft[left];
      partnerOfLeft[left] = right;
      partnerOfRight[right] = left;
      right = given;
    }
  }
}
