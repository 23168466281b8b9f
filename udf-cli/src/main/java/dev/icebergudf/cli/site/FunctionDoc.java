package dev.icebergudf.cli.site;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that the site may say of a function. The pages are made from this and never from a source, so
 * what is left out of a secure function here cannot reach them.
 *
 * @param setup the statements of its own file that make the tables of its examples
 * @param includesSetup whether other files have more of them. Those may be secure functions'
 *     sources, so their statements are not shown.
 * @param callees none for a secure function, since what a body calls is a part of the body
 */
record FunctionDoc(
    FunctionIdentifier name,
    Optional<String> doc,
    FunctionLabels labels,
    boolean secure,
    List<OverloadDoc> overloads,
    List<String> setup,
    boolean includesSetup,
    Set<FunctionIdentifier> callees,
    Optional<ChangeLog> history) {

  /** A function that is secure in the store stays so here, until a publish has exposed it. */
  static FunctionDoc of(SourceFile source, Optional<ChangeLog> history, SqlReader reader) {
    FunctionMetadata metadata = source.metadata();
    boolean secure = metadata.secure() || history.filter(ChangeLog::endsSecure).isPresent();
    List<SetupStatement> setup = secure ? List.of() : source.setup();
    List<OverloadDoc> overloads =
        source.writtenOverloads().stream()
            .map(
                overload ->
                    secure
                        ? OverloadDoc.ofSecure(source, overload)
                        : OverloadDoc.of(source, overload, reader))
            .toList();
    return new FunctionDoc(
        source.identifier(),
        metadata.doc(),
        FunctionLabels.of(metadata),
        secure,
        overloads,
        setup.stream()
            .filter(statement -> statement.file().equals(source.file()))
            .map(statement -> OverloadDoc.spell(statement.sql(), "\n"))
            .toList(),
        setup.stream().anyMatch(statement -> !statement.file().equals(source.file())),
        secure ? Set.of() : reader.calleesOf(source),
        history);
  }

  /** The first paragraph of its own doc, or else of its first overload that has one. */
  Optional<String> summary() {
    return doc.or(() -> overloads.stream().flatMap(each -> each.doc().stream()).findFirst())
        .flatMap(text -> Html.paragraphsOf(text).stream().findFirst());
  }
}
