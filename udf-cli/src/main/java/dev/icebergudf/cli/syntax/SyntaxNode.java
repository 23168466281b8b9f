package dev.icebergudf.cli.syntax;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.icebergudf.sandbox.parser.ParserReply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of an engine's parse tree. Its kind is the name that the engine's grammar gives to the
 * rule, such as {@code FunctionCall}. The leaves are tokens.
 */
public final class SyntaxNode implements ParsedText {
  private static final Set<String> IDENTIFIERS =
      Set.of("Identifier", "UnquotedIdentifier", "QuotedIdentifier", "QuotedIdentifierAlternative");

  /** The kinds of node that bear on what a name below them means. */
  private static final Set<String> SCOPES =
      Set.of("Query", "Lambda", "Expression", "FunctionTable", "FrameBound", "BoundedFrame");

  private final String source;
  private final ParserReply.Node node;
  private final @Nullable SyntaxNode parent;
  private final @Nullable SyntaxNode scope;
  private final int index;
  private final List<SyntaxNode> children = new ArrayList<>();

  private SyntaxNode(String source, ParserReply.Node node, @Nullable SyntaxNode parent) {
    this.source = source;
    this.node = node;
    this.parent = parent;
    this.scope = parent == null || SCOPES.contains(parent.kind()) ? parent : parent.scope;
    this.index = parent == null ? 0 : parent.children.size();
  }

  static SyntaxNode token(String source, int start, int end) {
    return new SyntaxNode(
        source, new ParserReply.Node(ParserReply.Node.TOKEN, -1, start, end, null), null);
  }

  static SyntaxNode root(String source, ParserReply.Tree tree) {
    List<SyntaxNode> nodes = new ArrayList<>();
    for (ParserReply.Node each : tree.nodes()) {
      SyntaxNode parent = each.parent() < 0 ? null : nodes.get(each.parent());
      SyntaxNode node = new SyntaxNode(source, each, parent);
      if (parent != null) {
        parent.children.add(node);
      }
      nodes.add(node);
    }
    return nodes.get(0);
  }

  public String kind() {
    return node.kind();
  }

  public boolean is(String... kinds) {
    return Arrays.asList(kinds).contains(node.kind());
  }

  public boolean isToken() {
    return is(ParserReply.Node.TOKEN);
  }

  /** Whether its whole text is one of these, in any letter case. */
  public boolean says(String... words) {
    for (String word : words) {
      if (word.length() == node.end() - node.start()
          && source.regionMatches(true, node.start(), word, 0, word.length())) {
        return true;
      }
    }
    return false;
  }

  public Span span() {
    return new Span(node.start(), node.end());
  }

  public String text() {
    return span().of(source);
  }

  public List<SyntaxNode> children() {
    return Collections.unmodifiableList(children);
  }

  public List<SyntaxNode> children(String... kinds) {
    return children.stream().filter(child -> child.is(kinds)).toList();
  }

  public Optional<SyntaxNode> child(String... kinds) {
    return children.stream().filter(child -> child.is(kinds)).findFirst();
  }

  /** Its children but for tokens. */
  public List<SyntaxNode> rules() {
    return children.stream().filter(child -> !child.isToken()).toList();
  }

  public Optional<SyntaxNode> parent() {
    return Optional.ofNullable(parent);
  }

  /** The child of its parent that comes just before it. */
  public Optional<SyntaxNode> previous() {

    return parent().filter(each -> index > 0).map(each -> each.children.get(index - 1));
  }

  /** Its parent, and so on up to the root. */
  public Stream<SyntaxNode> ancestors() {
    return Stream.iterate(parent, Objects::nonNull, each -> each.parent);
  }

  /**
   * Those of its ancestors that are a query, a lambda, a whole expression, a call in a FROM clause
   * or a frame's bound. A chain of operators gives a node thousands of other ancestors, which this
   * does not visit.
   */
  Stream<SyntaxNode> scopes() {
    return Stream.iterate(scope, Objects::nonNull, each -> each.scope);
  }

  /** This node and all below it, in the order of the text. */
  public Stream<SyntaxNode> all() {
    return walk(each -> true);
  }

  /** The first of these kinds among this node and those that are the only child of the last. */
  public Optional<SyntaxNode> as(String... kinds) {
    return walk(each -> each.children.size() == 1).filter(each -> each.is(kinds)).findFirst();
  }

  /** What the first string literal in it says. */
  public Optional<String> string() {
    return all().map(each -> each.node.value()).filter(Objects::nonNull).findFirst();
  }

  /** Every identifier in it. */
  public List<Identifier> identifiers() {
    return walk(each -> !IDENTIFIERS.contains(each.kind()))
        .filter(each -> IDENTIFIERS.contains(each.kind()))
        .map(SyntaxNode::identifier)
        .toList();
  }

  /** The identifiers that are its children, and not those further down. */
  public List<Identifier> ownIdentifiers() {
    return children.stream()
        .filter(child -> IDENTIFIERS.contains(child.kind()) || child.is("ErrorCapturingIdentifier"))
        .flatMap(child -> child.identifiers().stream())
        .toList();
  }

  /** Reads a token, or a rule that is one token, as an identifier. */
  public Identifier identifier() {
    String text = text();
    String quote = text.substring(0, 1);
    boolean quoted = text.length() > 1 && (quote.equals("\"") || quote.equals("`"));
    return new Identifier(
        quoted ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text, span());
  }

  /** It does not recurse, since a long chain of operators makes a deep tree. */
  private Stream<SyntaxNode> walk(Predicate<SyntaxNode> enter) {
    return Streams.stream(
        Traverser.<SyntaxNode>forTree(each -> enter.test(each) ? each.children : List.of())
            .depthFirstPreOrder(this));
  }
}
