package dev.icebergudf.cli.callers;

import java.util.List;

/**
 * What a search found for one function. Each list of calls is in the order of its callers, and has
 * a caller once for each function that it calls.
 *
 * @param indirect the calls of stored functions that call it, at any depth, by callers that do not
 *     call it themselves
 * @param unread whatever could hold another call
 */
public record Callers(List<Usage> direct, List<Usage> indirect, List<Unread> unread) {
  public boolean isEmpty() {
    return direct.isEmpty() && unread.isEmpty();
  }
}
