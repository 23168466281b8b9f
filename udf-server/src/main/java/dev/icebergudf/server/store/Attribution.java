package dev.icebergudf.server.store;

import java.util.Optional;

/** Who made a change, and why, in their own words. Changes by earlier releases have neither. */
public record Attribution(Optional<String> author, Optional<String> message) {
  public static final Attribution NONE = new Attribution(Optional.empty(), Optional.empty());
}
