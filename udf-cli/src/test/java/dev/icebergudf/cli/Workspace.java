package dev.icebergudf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.publish.WriteOptions;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.command.CommandRunner;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Parallel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of sources and a store, driven through the command line. */
public record Workspace(Path root, String location) {
  /** With the store in a folder beside the sources. */
  public Workspace(Path root) {
    this(root, root.resolve("store").toString());
  }

  /** What a command printed, and its exit status. */
  public record Result(int status, String out, String err) {
    public String succeeded() {
      assertThat(status).as(err).isZero();
      return out;
    }

    public String failed() {
      assertThat(status).as(out).isNotZero();
      assertThat(err).doesNotContain("\tat ");
      return err;
    }
  }

  public static Result run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int status = CommandRunner.run(Main.class, new PrintWriter(out), new PrintWriter(err), words);
    return new Result(status, out.toString(), err.toString());
  }

  /** The source of a function from int to int. */
  public static String scalar(String sql) {
    return """
    definitions:
      - parameters: [{name: x, type: int}]
        returns: int
        sql: %s
    """
        .formatted(sql);
  }

  /** Metadata from another writer: two versions, unknown fields and an unknown representation. */
  public static String foreignMetadata() throws IOException {
    return Resources.toString(Resources.getResource("foreign.metadata.json"), UTF_8);
  }

  public Path sources() {
    return root.resolve("functions");
  }

  public Path store() {
    return root.resolve("store");
  }

  public Path write(String path, String text) throws IOException {
    Path file = sources().resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  public Result publish(Object... flags) {
    return onStore("publish", sources(), flags);
  }

  /** Publishes as a user does by default, which starts the parsers of the changed bodies. */
  public Result publishAndParse(Object... flags) {
    return run(
        Stream.concat(Stream.of("publish", sources(), "--store", location), Stream.of(flags))
            .toArray());
  }

  /** Writes and publishes one function from int to int. */
  public String publishScalar(String path, String sql) throws IOException {
    write(path, scalar(sql));
    return publish().succeeded();
  }

  /** Publishes {@code name.name} for each name, which need not be one that a file can have. */
  public List<FunctionIdentifier> publishNamed(String... names) throws IOException {
    Path file = write("n/f.yaml", scalar("x"));
    FunctionMetadata metadata = Sources.read(sources()).get(0).metadata();
    List<FunctionIdentifier> functions =
        Stream.of(names).map(name -> new FunctionIdentifier(List.of(name), name)).toList();
    publishAs(functions, file, metadata);
    return functions;
  }

  public void publishAs(List<FunctionIdentifier> functions, Path file, FunctionMetadata metadata)
      throws IOException {
    try (FunctionStore store = StoreLocation.parse(location).openOrNew()) {
      new Publisher(store)
          .publish(
              functions.stream()
                  .map(name -> new SourceFile(name, file, metadata, List.of(), List.of()))
                  .toList());
    }
  }

  /** Options with a review, which let a function lose an overload. */
  public static WriteOptions reviewedBy(Review review, boolean dryRun) {
    return new WriteOptions(Attribution.NONE, review, dryRun, true, false);
  }

  /** Reads the store as it is now. */
  public <T> T read(Parallel.Task<Contents, T> reader) throws IOException {
    try (FunctionStore store = StoreLocation.parse(location).open()) {
      return reader.apply(store.contents());
    }
  }

  public List<String> names() throws IOException {
    return read(Contents::functions).stream().map(Object::toString).toList();
  }

  /** Runs a command on the store. A publish starts no parser, since each takes seconds. */
  public Result onStore(String command, Object argument, Object... flags) {
    List<Object> words = new ArrayList<>(List.of(command, argument, "--store", location));
    words.addAll(List.of(flags));
    if (command.equals("publish")) {
      words.add("--no-parse");
    }
    return run(words.toArray());
  }

  public History history(String name) throws IOException {
    return read(contents -> contents.history(FunctionIdentifier.parse(name)));
  }

  public Path currentFile(String name) throws IOException {
    History history = history(name);
    String file = history.current().orElseThrow().metadataFile();
    return Path.of(read(contents -> contents.folder(history.function())), file);
  }

  public FunctionMetadata current(String name) throws IOException {
    FunctionIdentifier function = FunctionIdentifier.parse(name);
    return read(contents -> contents.read(function, contents.currentFile(function).orElseThrow()));
  }

  /** The Trino body of a function's first overload. */
  public String body(String name) throws IOException {
    return body(current(name));
  }

  public static String body(FunctionMetadata metadata) {
    return metadata.definitions().get(0).currentVersion().sqlFor("trino").orElseThrow().sql();
  }

  /** Every file of the store, with its text. */
  public Map<Path, String> storeFiles() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(store())) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.readString(file));
      }
    }
    return files;
  }
}
