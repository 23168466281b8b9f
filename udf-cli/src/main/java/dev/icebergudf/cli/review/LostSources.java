package dev.icebergudf.cli.review;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.icebergudf.catalog.DottedNames;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.Review;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Names the stored functions that a folder has no source for. That is no warning, since several
 * folders may share a store.
 */
public record LostSources(List<SourceFile> sources, Findings findings) implements Review {
  @Override
  public void check(List<Edit> edits, Contents stored) throws IOException {
    Set<FunctionIdentifier> kept = sources.stream().map(SourceFile::identifier).collect(toSet());
    SetMultimap<String, String> lost = TreeMultimap.create();
    for (FunctionIdentifier function : stored.functions()) {
      if (!kept.contains(function)) {
        lost.put(DottedNames.format(function.namespace()), function.toString());
      }
    }
    for (Collection<String> names : lost.asMap().values()) {
      findings.note("no source here, and served until dropped: " + String.join(", ", names));
    }
  }
}
