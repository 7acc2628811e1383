package hankelite.internal.symbols.model;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import hankelite.internal.quality.Truth;
import hankelite.model.CaseEvent;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A block of sequences as they were read, with its own list of the symbols that it uses. */
public final class Sequences implements Serializable {
  private static final long serialVersionUID = 1;

  /** A block is closed once it has about this many symbols and ends. */
  private static final int FULL_STEPS = 1 << 17;

  private final List<String> symbols;
  private final Strings strings;
  private final List<String> ids;
  private final List<Truth> truths;

  /** Each sequence's events with their times and inputs, or none if those were not read. */
  private final List<List<CaseEvent>> details;

  private Sequences(
      List<String> symbols,
      Strings strings,
      List<String> ids,
      List<Truth> truths,
      List<List<CaseEvent>> details) {
    this.details = details;
    this.symbols = symbols;
    this.strings = strings;
    this.ids = ids;
    this.truths = truths;
  }

  public int size() {
    return strings.size();
  }

  public List<String> get(int sequence) {
    return Arrays.stream(strings.get(sequence)).mapToObj(symbols::get).toList();
  }

  /** Returns a sequence as events. If it has only symbols, those are made as they are read. */
  public List<CaseEvent> events(int sequence) {
    return details.isEmpty()
        ? Lists.transform(
            Ints.asList(strings.get(sequence)), symbol -> CaseEvent.of(symbols.get(symbol)))
        : details.get(sequence);
  }

  public Iterator<List<CaseEvent>> cases() {
    return IntStream.range(0, size()).mapToObj(this::events).iterator();
  }

  /** Visits each event's value of an input, if inputs were read. A blank one is empty. */
  public void forEachValue(String input, Consumer<String> visitor) {
    details.forEach(
        events -> events.forEach(event -> visitor.accept(event.inputs().getOrDefault(input, ""))));
  }

  public boolean hasIds() {
    return !ids.isEmpty();
  }

  /** Returns a sequence's id. The block must have ids. */
  public String id(int sequence) {
    return ids.get(sequence);
  }

  /** Returns the same sequences with these ids, one for each. */
  public Sequences withIds(List<String> names) {
    return new Sequences(symbols, strings, List.copyOf(names), truths, details);
  }

  /** Returns what a sequence's label says, if the block has labels. */
  public Truth truth(int sequence) {
    return truths.isEmpty() ? Truth.UNKNOWN : truths.get(sequence);
  }

  /** Returns the same sequences with these labels, one for each. */
  public Sequences withTruths(List<Truth> labels) {
    return new Sequences(symbols, strings, ids, List.copyOf(labels), details);
  }

  /** Returns the distinct symbols of the block. */
  public List<String> symbols() {
    return symbols;
  }

  /** Returns the sequences as numbers of a model's alphabet. */
  public Iterator<int[]> encoded(Alphabet alphabet) {
    int[] codes = alphabet.encode(symbols);
    return IntStream.range(0, size()).mapToObj(i -> strings.get(i, codes)).iterator();
  }

  /** Counts the distinct sequences. Where there are ids, they decide which are held out. */
  StringCounts counts(Endings endings) {
    var counts = new StringCounts.Builder();
    int[] codes = counts.codes(symbols);
    for (int i = 0; i < size(); i++) {
      var side = StringCounts.Side.of(ids.isEmpty() ? null : ids.get(i));
      int[] string = strings.get(i, codes);
      counts.add(
          endings.isOpen(events(i)) ? counts.markedOpen(string) : string,
          StringCounts.Count.of(side));
    }
    return counts.build();
  }

  /** Packs cases into blocks, with their places from 1 as ids. */
  public static List<Sequences> of(List<? extends List<CaseEvent>> cases) {
    var blocks = new ArrayList<Sequences>();
    for (int from = 0, to = 0; from < cases.size(); from = to) {
      var block = new Builder();
      while (to < cases.size() && !block.isFull()) {
        block.addEvents(cases.get(to++));
      }
      blocks.add(
          block
              .build()
              .withIds(IntStream.rangeClosed(from + 1, to).mapToObj(Integer::toString).toList()));
    }
    return blocks;
  }

  /** Collects sequences in order, on one thread. */
  public static final class Builder {
    private final Numbering symbols = new Numbering();
    private final List<int[]> strings = new ArrayList<>();
    private final List<List<CaseEvent>> details = new ArrayList<>();
    private long steps;

    public void add(List<String> sequence) {
      var string = new int[sequence.size()];
      Arrays.setAll(string, t -> symbols.number(sequence.get(t)));
      strings.add(string);
      steps += string.length + 1;
    }

    /**
     * Adds a sequence with its times and inputs. A block has them for all sequences, or for none.
     */
    public void addEvents(List<CaseEvent> events) {
      add(Lists.transform(events, CaseEvent::symbol));
      details.add(events);
      steps += events.stream().mapToLong(event -> 1 + event.inputs().size()).sum();
    }

    public int distinctSymbols() {
      return symbols.size();
    }

    public boolean isFull() {
      return steps >= FULL_STEPS;
    }

    /** Returns the block, without ids. */
    public Sequences build() {
      return new Sequences(symbols.names(), new Strings(strings), List.of(), List.of(), details);
    }
  }
}
