package dev.icebergudf.trino.inliner.ir;

import dev.icebergudf.trino.inliner.contract.Callee;

/**
 * How a function's calls may take shortcuts.
 *
 * @param catalog the function's catalog, whose connector runs the memo
 * @param forcesOutline whether a test wants routines even where they do not pay
 * @param forcesMemo the same for memos
 */
public record ShortcutPolicy(String catalog, boolean forcesOutline, boolean forcesMemo) {
  public static ShortcutPolicy of(Callee callee) {
    return new ShortcutPolicy(
        callee.schema().getCatalogName(), callee.forcesOutline(), callee.forcesMemo());
  }
}
