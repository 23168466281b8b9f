package dev.icebergudf.cli.review;

import java.util.ArrayList;
import java.util.List;

record RecordedFindings(List<String> lines) implements Findings {
  RecordedFindings() {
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
