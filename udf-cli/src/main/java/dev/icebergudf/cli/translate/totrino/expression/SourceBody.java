package dev.icebergudf.cli.translate.totrino.expression;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.Draft;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Variables;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What holds throughout the translation of one body.
 *
 * @param callees what each call of the library means, by its offset
 */
public record SourceBody(
    Original original,
    boolean ansi,
    Draft draft,
    Variables variables,
    RuleTable rules,
    Map<Integer, Callee> callees) {
  /**
   * The overload that a call means.
   *
   * @param name its name in Trino
   * @param argumentIndexes for each parameter, the position of its argument in the call
   */
  public record Callee(List<String> name, Definition overload, List<Integer> argumentIndexes) {}

  /** The text that a node came from, which is empty if Spark made the node up. */
  public String text(SparkNode node) {
    return original.sql().substring(node.span().start(), node.span().end());
  }

  /** Whether the text of a node starts with a match of a pattern, in any letter case. */
  public boolean startsWith(SparkNode node, String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE)
        .matcher(original.sql())
        .region(node.span().start(), node.span().end())
        .lookingAt();
  }

  public UntranslatableException refusal(SparkNode node, String reason) {
    return new UntranslatableException(construct(node), node.span().start(), reason);
  }

  public void note(Difference difference, SparkNode node) {
    draft.note(difference, construct(node), node.span().start());
  }

  private String construct(SparkNode node) {
    String text = text(node);
    return text.isEmpty() ? node.kind() : text;
  }
}
