package dev.icebergudf.cli.translating;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.EditableSource;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The translations of one run that are still to be written, and the jobs that have been left. */
final class Candidates {
  private final List<SourceFile> library;
  private final Map<FunctionIdentifier, EditableSource> files;
  private final Map<Job, Candidate> candidates = new LinkedHashMap<>();
  private final ListMultimap<Job, Problem> left = LinkedListMultimap.create();

  /** Takes the files that may be edited, by their functions. */
  Candidates(List<SourceFile> library, Map<FunctionIdentifier, EditableSource> files) {
    this.library = library;
    this.files = files;
  }

  void put(Candidate candidate) {
    candidates.put(candidate.job(), candidate);
  }

  /** Gives a job up. It may be given several reasons. */
  void leave(Job job, Problem reason) {
    candidates.remove(job);
    left.put(job, reason);
  }

  List<Candidate> all() {
    return List.copyOf(candidates.values());
  }

  ListMultimap<Job, Problem> left() {
    return left;
  }

  /** The library as it would be with every candidate. One that its file cannot take is left. */
  List<SourceFile> library() throws IOException {
    Map<FunctionIdentifier, EditableSource> edited = edit();
    return library.stream()
        .map(
            source ->
                edited.containsKey(source.identifier())
                    ? edited.get(source.identifier()).source()
                    : source)
        .toList();
  }

  /** Saves each file that has a candidate. One that cannot be saved holds up no other. */
  void save() throws IOException {
    for (EditableSource file : edit().values()) {
      try {
        file.save();
      } catch (IOException e) {
        String reason =
            "the file cannot be saved: " + (e instanceof FileSystemException ? e : e.getMessage());
        all().stream()
            .map(Candidate::job)
            .filter(job -> job.source().identifier().equals(file.source().identifier()))
            .forEach(job -> leave(job, job.problem(job.line(), reason, List.of())));
      }
    }
  }

  private Map<FunctionIdentifier, EditableSource> edit() throws IOException {
    Map<FunctionIdentifier, EditableSource> edited = new LinkedHashMap<>();
    for (Candidate candidate : all()) {
      Job job = candidate.job();
      FunctionIdentifier function = job.source().identifier();
      try {
        EditableSource file = edited.getOrDefault(function, fileOf(job));
        edited.put(
            function,
            file.withTranslation(
                job.definition(), job.from(), candidate.sql(), candidate.accepted()));
      } catch (EditableSource.UnsafeEditException e) {
        leave(job, job.problem(job.line(), String.valueOf(e.getMessage()), List.of()));
      }
    }
    return edited;
  }

  private EditableSource fileOf(Job job) {
    return requireNonNull(files.get(job.source().identifier()));
  }
}
