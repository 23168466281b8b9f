package dev.icebergudf.cli.importing;

import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The default collations that statements give to catalogs and schemas, and so to their functions.
 */
final class Collations {
  private final Map<String, String> ofCatalogs = new HashMap<>();
  private final Map<List<String>, String> ofSchemas = new HashMap<>();

  /** Takes the tokens of a statement that creates or alters a catalog or a schema. */
  void read(List<SyntaxNode> tokens, Session session) {
    Optional<String> collation = in(tokens);
    if (collation.isEmpty()) {
      return;
    }
    int position = tokens.get(2).says("IF") && tokens.size() > 5 ? 5 : 2;
    List<Identifier> name = new ArrayList<>(List.of(tokens.get(position).identifier()));
    for (; position + 2 < tokens.size() && tokens.get(position + 1).says("."); position += 2) {
      name.add(tokens.get(position + 2).identifier());
    }
    if (tokens.get(1).says("CATALOG")) {
      ofCatalogs.put(name.get(0).text().toLowerCase(Locale.ROOT), collation.get());
    } else {
      ofSchemas.put(session.use(name).namespace(), collation.get());
    }
  }

  /** A note, if the engine would compare a function's text otherwise than byte by byte. */
  Optional<String> noteOn(Session.FullName name, SyntaxNode statement) {
    return in(statement.all().filter(SyntaxNode::isToken).toList())
        .or(() -> Optional.ofNullable(ofSchemas.get(name.function().namespace())))
        .or(() -> name.catalog().map(ofCatalogs::get))
        .filter(collation -> !collation.equalsIgnoreCase("UTF8_BINARY"))
        .map("its text had the default collation %s, and will be compared byte by byte"::formatted);
  }

  private static Optional<String> in(List<SyntaxNode> tokens) {
    return IntStream.range(2, tokens.size())
        .filter(i -> tokens.get(i - 2).says("DEFAULT") && tokens.get(i - 1).says("COLLATION"))
        .mapToObj(i -> tokens.get(i).text())
        .findFirst();
  }
}
