package dev.icebergudf.it.rules;

/**
 * What generated tests start from. The properties {@code differential.seed} and {@code
 * differential.rounds} make other and longer runs.
 */
final class Seeded {
  static final long SEED = Long.getLong("differential.seed", 20_26);
  static final int ROUNDS = Integer.getInteger("differential.rounds", 6);

  private Seeded() {}
}
