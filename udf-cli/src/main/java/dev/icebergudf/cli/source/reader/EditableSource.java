package dev.icebergudf.cli.source.reader;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;

/**
 * The text of a YAML source, with the edits that have been made to it in memory. Each edit is read
 * back, and refused unless it has changed what it was meant to and nothing else.
 */
public final class EditableSource {
  /** An edit that is not safe to make. The message says why, and what would allow it. */
  public static final class UnsafeEditException extends Exception {
    private UnsafeEditException(String message) {
      super(message);
    }
  }

  /** All that an edit may change in one definition. */
  private record Bodies(
      Map<String, String> sql, Set<String> accepted, Optional<TranslationMark> mark) {}

  private static final String SHARED =
      "the edit would change more than this definition, as it does where 'sql' or 'accept' has an anchor or is an alias; share the text of the body instead, as in 'spark: &body' and 'spark: *body'";

  private final byte[] saved;
  private final byte[] content;
  private final YamlFile yaml;
  private final YamlValue root;
  private final SourceFile source;

  private EditableSource(FunctionIdentifier function, Path file, byte[] saved, byte[] content)
      throws IOException {
    this.saved = saved;
    this.content = content;
    this.yaml = YamlFile.of(file, content);
    this.root = yaml.root().orElseThrow(yaml::failure);
    this.source = YamlSource.read(function, root, warning -> {});
  }

  /** Reads a YAML source again. From then on, {@link #source} is what it says. */
  public static EditableSource open(SourceFile source) throws IOException {
    byte[] saved = Files.readAllBytes(source.file());
    return new EditableSource(source.identifier(), source.file(), saved, saved);
  }

  public SourceFile source() {
    return source;
  }

  /**
   * Adds or replaces the translation of a body, with its mark.
   *
   * @param definition the place of the definition in the file, from 0
   * @param accepted names for its {@code accept}, which keeps those that it has
   */
  public EditableSource withTranslation(
      int definition, Dialect from, String sql, Set<String> accepted)
      throws IOException, UnsafeEditException {
    if (!Files.isWritable(source.file())) {
      throw new UnsafeEditException("the file is read-only");
    }
    YamlValue item = item(definition);
    NodeTuple sqlEntry = item.ownEntry("sql").orElseThrow(() -> new UnsafeEditException(SHARED));
    YamlValue bodies = new YamlValue(yaml, "'sql'", sqlEntry.getValueNode());
    if (!YamlSql.isPerDialect(bodies)) {
      throw new UnsafeEditException("'sql' is one text for both engines");
    }
    checkIsNotInAFile(definition, from.other());

    List<Bodies> expected = new ArrayList<>(bodies());
    Bodies before = expected.get(definition);
    Map<String, String> texts = new HashMap<>(before.sql());
    texts.put(from.other().toString(), sql);
    TranslationMark mark =
        TranslationMark.of(
            from, source.writtenOverloads().get(definition), source.metadata().properties(), sql);
    expected.set(
        definition, new Bodies(texts, Sets.union(before.accepted(), accepted), Optional.of(mark)));

    YamlPatch patch = new YamlPatch(yaml);
    patch.putText(
        bodies, from.other().toString(), sql, YamlPatch.lastEntry((MappingNode) bodies.node()));
    patch.putText(item, TranslationMark.KEY, mark.toString(), sqlEntry);
    Set<String> added = new TreeSet<>(Sets.difference(accepted, before.accepted()));
    if (!added.isEmpty()) {
      patch.addWords(item, "accept", added, item.ownEntry(TranslationMark.KEY).orElse(sqlEntry));
    }
    try {
      EditableSource edited =
          new EditableSource(source.identifier(), source.file(), saved, patch.applyTo(content));
      if (!edited.includedTexts().equals(includedTexts())) {
        throw new UnsafeEditException("a .sql file was changed in the meantime; translate again");
      }
      if (!edited.bodies().equals(expected)) {
        throw new UnsafeEditException(SHARED);
      }
      return edited;
    } catch (InvalidSourcesException e) {
      throw new UnsafeEditException(
          "with it, the source would not be valid: " + e.problems().get(0).message());
    }
  }

  /** Replaces the file in one step, or the file that it links to, unless that has been changed. */
  public void save() throws IOException {
    Path file = source.file().toRealPath();
    Path pending = file.resolveSibling("." + UUID.randomUUID() + ".pending");
    try {
      // The copy has the file's permissions before it has the new text, which may be secure.
      Files.copy(file, pending, StandardCopyOption.COPY_ATTRIBUTES);
      Files.write(pending, content, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
      if (!Arrays.equals(Files.readAllBytes(file), saved)) {
        throw new IOException("it was changed in the meantime; translate again");
      }
      Files.move(pending, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(pending);
    }
  }

  /** A .sql file is the author's, and other sources may include it, so it is never written. */
  private void checkIsNotInAFile(int definition, Dialect dialect) throws UnsafeEditException {
    SqlOrigin origin =
        source.notesOn(source.writtenOverloads().get(definition)).origins().get(dialect.toString());
    if (origin != null && !origin.file().equals(source.file())) {
      throw new UnsafeEditException(
          "its %s body stands in %s, which translate does not change; edit that file, or take '%s' out of 'sql' and translate again"
              .formatted(dialect, origin.file(), dialect));
    }
  }

  private Set<SqlOrigin> includedTexts() {
    return source.notes().values().stream()
        .flatMap(notes -> notes.origins().values().stream())
        .filter(origin -> !origin.file().equals(source.file()))
        .collect(Collectors.toSet());
  }

  private List<Bodies> bodies() {
    List<Bodies> all = new ArrayList<>();
    for (Definition overload : source.writtenOverloads()) {
      Map<String, String> sql = new HashMap<>();
      for (SqlRepresentation body : overload.currentVersion().sqlRepresentations()) {
        sql.put(Ascii.toLowerCase(body.dialect()), body.sql());
      }
      OverloadNotes notes = source.notesOn(overload);
      all.add(new Bodies(sql, notes.accepted(), notes.translatedFrom()));
    }
    return all;
  }

  private YamlValue item(int definition) {
    return child(root, "definitions").list().orElseThrow().get(definition);
  }

  /** The value of a key that the reader has found. */
  private static YamlValue child(YamlValue mapping, String key) {
    return mapping.entries().orElseThrow().stream()
        .filter(entry -> entry.name().strip().equalsIgnoreCase(key))
        .findFirst()
        .orElseThrow()
        .value();
  }
}
