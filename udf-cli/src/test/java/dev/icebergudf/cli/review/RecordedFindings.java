package dev.icebergudf.cli.review;

import java.util.ArrayList;
import java.util.List;

/** Keeps warnings and notes as a command would print them. */
public record RecordedFindings(List<String> lines) implements Findings {
  public RecordedFindings() {
    this(new ArrayList<>());
  }

  @Override
  public void warn(String line) {
    lines.add("warning: " + line);
  }

  @Override
  public void note(String line) {
    lines.add("note: " + line);
  }
}
