package dev.icebergudf.it.rules;

/** What generated tests start from. Each is a property, for other and longer runs. */
final class Seeded {
  static final long SEED = Long.getLong("differential.seed", 20_26);
  static final int ROUNDS = Integer.getInteger("differential.rounds", 6);

  /** The least number of calls on columns in each engine. Every call site gets one regardless. */
  static final int CALLS = Integer.getInteger("differential.calls", 0);

  /** How deep lookups nest on a constant. A plan that doubles at each level fails by 6. */
  static final int DEPTH = Integer.getInteger("differential.depth", 6);

  private Seeded() {}
}
