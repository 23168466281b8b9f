package dev.icebergudf.cli.callers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import dev.icebergudf.cli.script.ScriptFile;
import dev.icebergudf.cli.text.Names;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The scripts and notebooks under some folders, at any depth. */
public final class SqlFolders implements QuerySource {
  private static final int MAX_ENTRIES = 100_000;

  /** The last kinds are no SQL that a parser takes, and are here so that they are reported. */
  private static final Set<String> SEARCHED =
      Set.of("sql", "ddl", "hql", "py", "scala", "j2", "jinja", "ipynb", "dbc");

  private final List<Path> files = new ArrayList<>();
  private final List<Unread> unlisted = new ArrayList<>();
  private final SortedSet<String> passedOver = new TreeSet<>();

  /** What has been met, by its real path, since links and overlapping folders lead there again. */
  private final Set<Path> seen = new HashSet<>();

  /** Lists the files at once, so that a wrong folder is refused before anything else is done. */
  public SqlFolders(List<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (!Files.exists(folder)) {
        throw new NoSuchFileException(folder.toString());
      }
      Files.walkFileTree(
          folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Lister(folder));
    }
  }

  @Override
  public String read(Sink sink) {
    unlisted.forEach(sink::unread);
    if (!passedOver.isEmpty()) {
      sink.note(
          "hidden folders and files of other kinds are not searched: " + Names.some(passedOver));
    }
    int read = 0;
    for (Path file : files) {
      try {
        sink.accept(
            new Query(caller(file), ScriptFile.read(file), Query.EITHER, NameScope.UNKNOWN));
        read++;
      } catch (IOException e) {
        sink.unread(new Unread(caller(file), reason(file, e)));
      }
    }
    return QuerySource.count(read, "file");
  }

  /**
   * Why a file cannot be read, without its name, so that files with one fault are named together.
   */
  static String reason(Path file, Exception failure) {
    return failure instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(failure.getMessage()).replace(file + ": ", "");
  }

  private static Caller caller(Path file) {
    return new Caller(Caller.Kind.FILE, file.toString());
  }

  private final class Lister extends SimpleFileVisitor<Path> {
    private final Path root;

    Lister(Path root) {
      this.root = root;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
        throws IOException {
      if (!folder.equals(root) && folder.getFileName().toString().startsWith(".")) {
        passedOver.add(folder.getFileName() + "/");
        return FileVisitResult.SKIP_SUBTREE;
      }
      return isNew(folder.toRealPath()) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      String ending = MoreFiles.getFileExtension(file);
      if (attributes.isSymbolicLink()) {
        unlisted.add(new Unread(caller(file), "it is a link to nothing"));
      } else if (!SEARCHED.contains(Ascii.toLowerCase(ending)) && !file.equals(root)) {
        isNew(file);
        passedOver.add(ending.isEmpty() ? file.getFileName().toString() : "*." + ending);
      } else if (!attributes.isRegularFile()) {
        unlisted.add(new Unread(caller(file), "it is not a regular file"));
      } else if (isNew(file.toRealPath())) {
        files.add(file);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
      // A link that loops leads to a folder that is being listed.
      if (!(failure instanceof FileSystemLoopException)) {
        unlisted.add(new Unread(caller(file), reason(file, failure)));
      }
      return FileVisitResult.CONTINUE;
    }

    private boolean isNew(Path entry) {
      checkArgument(
          seen.size() < MAX_ENTRIES,
          "%s: the folders of SQL may hold at most %s",
          root,
          QuerySource.count(MAX_ENTRIES, "file"));
      return seen.add(entry);
    }
  }
}
