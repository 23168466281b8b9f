package dev.icebergudf.cli.library;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.SetMultimap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.text.LetterCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds which of some functions a text has the own name of, as a whole word in any letter case. A
 * text that lacks the name cannot call the function, and needs no parser to tell. It takes one pass
 * over the text, however many functions there are.
 */
public final class Mentions {
  private static final CharMatcher WORD =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.is('_'))
          .precomputed();
  private static final Splitter WORDS = Splitter.on(WORD.negate()).omitEmptyStrings();

  private final SetMultimap<String, FunctionIdentifier> byWord = HashMultimap.create();

  /** The few functions whose names are not one word of ASCII. */
  private final List<FunctionIdentifier> others = new ArrayList<>();

  public Mentions(Collection<FunctionIdentifier> functions) {
    for (FunctionIdentifier function : functions) {
      String name = LetterCase.fold(function.name());
      if (WORD.matchesAllOf(name)) {
        byWord.put(name, function);
      } else {
        others.add(function);
      }
    }
  }

  public Set<FunctionIdentifier> in(String text) {
    Set<FunctionIdentifier> found = new HashSet<>();
    // In a string that is run as SQL, an escaped line break or tab may stand just before a name.
    for (String reading : ImmutableSet.of(text, text.replace("\\n", " ").replace("\\t", " "))) {
      for (String word : WORDS.split(LetterCase.fold(reading))) {
        if (byWord.containsKey(word)) {
          found.addAll(byWord.get(word));
        }
      }
      others.stream().filter(each -> Callees.mayCall(reading, each)).forEach(found::add);
    }
    return found;
  }

  public boolean anyIn(String text) {
    return !in(text).isEmpty();
  }
}
