package dev.icebergudf.cli.testing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.text.LetterCase;
import dev.icebergudf.text.Printable;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions that {@code --only} picks. With no pattern, that is all of them. */
public record Selection(List<String> patterns) {
  /** Throws {@link IllegalArgumentException} for a pattern that picks nothing. */
  public List<SourceFile> from(List<SourceFile> library) {
    for (String pattern : patterns) {
      checkArgument(
          library.stream().anyMatch(source -> matches(pattern, source.identifier())),
          "--only %s matches no function; give a name such as %s, in which * and ? may stand for any text and any character",
          Printable.line(pattern),
          Printable.line(library.get(0).identifier()));
    }
    return library.stream().filter(source -> has(source.identifier())).toList();
  }

  boolean has(FunctionIdentifier function) {
    return patterns.isEmpty() || patterns.stream().anyMatch(pattern -> matches(pattern, function));
  }

  /** A pattern is for the whole name, or for its last part. */
  private static boolean matches(String glob, FunctionIdentifier function) {
    String regex =
        LetterCase.fold(Normalizer.normalize(glob, Normalizer.Form.NFC))
            .codePoints()
            .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
            .collect(joining());
    return Stream.of(function.toString(), String.join(".", function.levels()), function.name())
        .map(LetterCase::fold)
        .anyMatch(name -> name.matches(regex));
  }
}
