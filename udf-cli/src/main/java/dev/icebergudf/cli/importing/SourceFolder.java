package dev.icebergudf.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.text.LetterCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds each new source its place in a library, where it harms nothing that is there. */
final class SourceFolder {
  private static final List<String> ENDINGS = List.of(".yaml", ".yml", ".json", ".metadata.json");

  /** What most file systems allow, less the ending. */
  private static final int MAX_NAME_BYTES = 250;

  private final Path folder;

  SourceFolder(Path folder) {
    this.folder = folder;
  }

  NewSource place(FunctionIdentifier function, List<ImportedOverload> overloads)
      throws IOException, NotImportableException {
    for (String level : function.levels()) {
      if (level.isBlank()
          || level.startsWith(".")
          || CharMatcher.anyOf("/\\").or(CharMatcher.javaIsoControl()).matchesAnyOf(level)
          || Utf8.encodedLength(level) > MAX_NAME_BYTES) {
        throw new NotImportableException(
            "a source's path is its name, and no file can be named '" + level + "'");
      }
    }
    String text = SourceYaml.of(overloads);
    checkReadsBack(function, overloads, text);

    Path parent = folder;
    for (String level : function.namespace()) {
      parent = existing(parent, List.of(level)).orElse(parent.resolve(level));
      if (Files.exists(parent, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(parent)) {
        throw new NotImportableException(parent + " is in the way, and is not a folder");
      }
    }
    Optional<Path> there = existing(parent, ENDINGS.stream().map(function.name()::concat).toList());
    if (there.isPresent() && !holds(there.get(), text)) {
      throw new NotImportableException(
          there.get() + " is there already; import into another folder, and merge the two");
    }
    return new NewSource(
        there.orElse(parent.resolve(function.name() + ".yaml")), text, there.isPresent());
  }

  /** A library cannot have two names that differ only in letter case. */
  private static Optional<Path> existing(Path parent, List<String> names) throws IOException {
    if (!Files.isDirectory(parent)) {
      return Optional.empty();
    }
    try (Stream<Path> entries = Files.list(parent)) {
      return entries
          .filter(
              entry -> names.stream().anyMatch(name -> LetterCase.matches(name, composed(entry))))
          .findFirst();
    }
  }

  private static String composed(Path entry) {
    return Normalizer.normalize(entry.getFileName().toString(), Normalizer.Form.NFC);
  }

  private static boolean holds(Path file, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    return Files.isRegularFile(file)
        && Files.size(file) == bytes.length
        && Arrays.equals(Files.readAllBytes(file), bytes);
  }

  /** One source that is not valid would stop every command on its library. */
  private static void checkReadsBack(
      FunctionIdentifier function, List<ImportedOverload> overloads, String text)
      throws IOException, NotImportableException {
    Path scratch = Files.createTempDirectory("iceberg-udf-import-");
    try {
      new NewSource(scratch.resolve(String.join("/", function.levels()) + ".yaml"), text, false)
          .write();
      SourceFile source = Sources.read(scratch).get(0);
      if (!source.identifier().equals(function)
          || !overloads.stream().allMatch(each -> has(source, each.overload()))) {
        throw new NotImportableException("a source cannot spell one of its names");
      }
    } catch (InvalidSourcesException e) {
      throw new NotImportableException(
          "its source would not be valid: " + e.problems().get(0).message());
    } catch (InvalidPathException e) {
      throw new NotImportableException(
          "no file can have its name; use a UTF-8 locale, such as LC_ALL=C.UTF-8");
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static boolean has(SourceFile source, Definition overload) {
    return source
        .metadata()
        .definition(overload.signature())
        .filter(read -> read.returnType().equals(overload.returnType()))
        .isPresent();
  }
}
