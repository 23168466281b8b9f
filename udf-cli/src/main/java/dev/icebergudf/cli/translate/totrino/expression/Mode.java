package dev.icebergudf.cli.translate.totrino.expression;

import java.util.stream.Stream;

/** What an operator or a cast of Spark's does with a value that it cannot take. */
public enum Mode {
  /** It fails. */
  ANSI,
  /** It gives null, as {@code try_add} and {@code try_cast} do. */
  TRY,
  /** It gives null or wraps around, as in a function that pins ANSI mode off. */
  LEGACY;

  public static Mode of(SparkCall call) {
    String settings = call.node().text("evalMode") + call.node().text("evalContext");
    return Stream.of(values())
        .filter(mode -> settings.contains(mode.name()))
        .findFirst()
        .orElseThrow();
  }
}
