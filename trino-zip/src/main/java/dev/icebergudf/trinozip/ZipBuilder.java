package dev.icebergudf.trinozip;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import dev.icebergudf.sandbox.process.TrinoJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has Maven build the plugin against a given Trino's jars, in place of those in the poms. */
record ZipBuilder(Checkout checkout, Consumer<String> progress) {
  /** A class of each jar of the parser. The server hides these from a plugin, which brings them. */
  private static final List<String> PARSER =
      List.of(
          "io/trino/sql/parser/SqlParser.class",
          "io/trino/grammar/sql/SqlBaseLexer.class",
          "org/antlr/v4/runtime/Lexer.class");

  private static final String JACKSON = "com/fasterxml/jackson/databind/ObjectMapper.class";
  private static final Pattern JACKSON_RELEASE = Pattern.compile("2\\.\\d+\\.\\d+");

  /** Returns the zip, which is in {@code target/release}. */
  Path build(ZipTarget target) throws IOException {
    Path zip = checkout.zip(target.name());
    Files.deleteIfExists(zip);
    Shims nearest = Shims.nearest(modules(), target.jars().number());
    Path log = checkout.log(target.name());
    List<String> output = new ArrayList<>();
    if (!checkout.maven(prepare(target, nearest), log, output::add)) {
      CompileErrors errors = CompileErrors.parse(output);
      if (errors.isEmpty()) {
        throw new TrinoZipException("the build failed: see " + log + firstError(output));
      }
      // A vendor may have taken a change early, or left it out.
      Shims other = nearest.avoiding(errors.files());
      if (other.equals(nearest) || !retry(target, other)) {
        throw new TrinoZipException(explain(target, errors, log));
      }
    }
    MoreFiles.createParentDirectories(zip);
    Path built = folder(target).resolve("iceberg-udf-trino-" + checkout.version() + ".zip");
    return Files.copy(built, zip, REPLACE_EXISTING);
  }

  private boolean retry(ZipTarget target, Shims shims) throws IOException {
    progress.accept("A shim does not fit this Trino by its number. Trying " + shims);
    return checkout.maven(
        prepare(target, shims), checkout.log(target.name() + "-retry"), line -> {});
  }

  /** Lays out what the build takes from Trino in a clean folder, and returns Maven's arguments. */
  List<String> prepare(ZipTarget target, Shims shims) throws IOException {
    TrinoJars jars = target.jars();
    Checkout.clean(checkout.inliner().resolve("target").resolve(target.folder()));
    Checkout.clean(folder(target));
    copyParser(jars, Files.createDirectories(folder(target).resolve("parser")));
    Path classPath = folder(target).resolve("trino-classpath.jar");
    writeClassPath(jars.paths(), classPath);

    List<String> arguments = new ArrayList<>();
    arguments.add("-Dtrino.classpath=" + classPath);
    arguments.add("-Dtrino.target=target/" + target.folder());
    // With other shims it is not the build that was tested under its number, so it needs a check.
    boolean isFork = !shims.equals(Shims.nearest(modules(), jars.number()));
    arguments.add("-Dtrino.label=" + jars.version() + (isFork ? "-fork" : ""));
    arguments.add("-Dtrino.inliner=" + target.hasInliner());
    jacksonRelease(jars).ifPresent(release -> arguments.add("-Dtrino.jackson.version=" + release));
    shims.sides().forEach((change, side) -> arguments.add("-Dtrino.%d=%s".formatted(change, side)));
    arguments.addAll(List.of("-Dmaven.test.skip", "-pl", "trino-plugin", "-am", "package"));
    return arguments;
  }

  private List<Path> modules() {
    return List.of(checkout.connector(), checkout.inliner());
  }

  private Path folder(ZipTarget target) {
    return checkout.connector().resolve("target").resolve(target.folder());
  }

  /** A tarball puts a jar's group before its name, with an underscore, and the zip does not. */
  private static void copyParser(TrinoJars jars, Path folder) throws IOException {
    for (String entry : PARSER) {
      Path jar =
          jars.holding(entry)
              .orElseThrow(
                  () ->
                      new TrinoZipException(
                          "no jar of Trino %s has %s, which the plugin's parser needs"
                              .formatted(jars.version(), entry)));
      String name = jar.getFileName().toString().replaceFirst("^[a-z0-9.]+_", "");
      Files.copy(jar, folder.resolve(name), REPLACE_EXISTING);
    }
  }

  /** A pom cannot list a folder of jars, but it can name one jar whose manifest lists them. */
  private static void writeClassPath(List<Path> jars, Path file) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            jars.stream().map(jar -> jar.toUri().toASCIIString()).collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(file), manifest).close();
  }

  /** The server gives a plugin its own Jackson annotations, which a newer databind may outgrow. */
  private static Optional<String> jacksonRelease(TrinoJars jars) {
    return jars.holding(JACKSON)
        .map(jar -> JACKSON_RELEASE.matcher(TrinoJars.versionOf(jar)))
        .filter(Matcher::lookingAt)
        .map(Matcher::group);
  }

  private String explain(ZipTarget target, CompileErrors errors, Path log) {
    boolean inInliner =
        target.hasInliner()
            && errors.files().stream().allMatch(file -> file.startsWith(checkout.inliner()));
    String withoutInliner =
        inInliner
            ? "add --spi-only to bin/release --trino-home FOLDER"
            : "build the zip for many releases with bin/trino-zip build " + ZipTarget.PORTABLE;
    return """
        the %s does not compile against Trino %s. At least these differ:
        %s
        To run scalars as routines now, %s, and check that zip.
        For the rest, give each difference a shim: see "Adding a release of Trino" in CONTRIBUTING.md.
        The compiler's own words are in %s"""
        .formatted(
            inInliner ? "inliner" : "connector",
            target.jars().version(),
            errors.describe().indent(2).stripTrailing(),
            withoutInliner,
            log);
  }

  private static String firstError(List<String> output) {
    return output.stream()
        .filter(line -> line.startsWith("[ERROR]"))
        .findFirst()
        .map("\n"::concat)
        .orElse("");
  }
}
