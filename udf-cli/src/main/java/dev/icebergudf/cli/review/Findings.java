package dev.icebergudf.cli.review;

/** Takes what a review has to say, a line at a time. */
public interface Findings {
  /** Something that is probably a mistake, or that had to be checked and could not be. */
  void warn(String line);

  /** Something worth knowing, which is no reason to stop. */
  void note(String line);
}
