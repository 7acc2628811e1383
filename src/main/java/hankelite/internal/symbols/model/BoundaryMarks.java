package hankelite.internal.symbols.model;

import hankelite.internal.linalg.Vectors;
import hankelite.internal.symbols.model.Drawing.Move;
import hankelite.internal.symbols.model.Drawing.State;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Finds where a drawing must mark a start, a stop or moves that it leaves out, so that no state
 * looks unreachable, or like a trap, unless it is one.
 *
 * @param visits the total weight of the prefixes that end in each state
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BoundaryMarks(Predictor automaton, double[] visits, List<Integer> kept, List<Move> shown) {
  /** An end is marked if it takes this share of a state's traffic with other states. */
  private static final double NOTABLE = 0.1;

  /** A start or a stop is also marked if it has this share of all the drawn states' own. */
  private static final double NOTABLE_END = 0.02;

  private static final double ROUNDING = 1e-9;

  /**
   * One side of every kept state: the ways in, or the ways out.
   *
   * @param own by state, the flow that starts or stops there, and then its share if it is marked
   * @param hidden the same of the moves that are left out
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Side(double[] own, double[] hidden) {}

  List<State> states() {
    int n = automaton.states();
    double[] mass = automaton.mass();
    var in = new Side(new double[n], new double[n]);
    var out = new Side(new double[n], new double[n]);
    for (int i : kept) {
      in.own[i] = Math.abs(automaton.initial()[i] * mass[i]);
      out.own[i] = Math.abs(visits[i] * stop(i));
      for (double[][] weights : automaton.moves()) {
        for (int j = 0; j < n; j++) {
          in.hidden[i] += j == i ? 0 : Math.abs(visits[j] * weights[j][i] * mass[i]);
          out.hidden[i] += j == i ? 0 : Math.abs(visits[i] * weights[i][j] * mass[j]);
        }
      }
    }
    Side starts = marked(in, Move::from, Move::to);
    Side stops = marked(out, Move::to, Move::from);
    return kept.stream()
        .map(
            i ->
                new State(
                    i,
                    automaton.initial()[i],
                    stop(i),
                    starts.own[i] > 0,
                    stops.own[i] > 0,
                    starts.hidden[i],
                    stops.hidden[i]))
        .toList();
  }

  private double stop(int state) {
    return automaton.outcomes()[state][automaton.symbols()];
  }

  /** Turns flows, which still include the drawn moves, into the shares that are marked. */
  private Side marked(Side flows, ToIntFunction<Move> far, ToIntFunction<Move> near) {
    int n = automaton.states();
    var shares = new Side(new double[n], new double[n]);
    var marked = new Side(new double[n], new double[n]);
    var joined = new HashSet<Integer>();
    double allOwn = Vectors.sum(flows.own);
    for (int i : kept) {
      double drawn =
          shown.stream()
              .filter(move -> near.applyAsInt(move) == i && move.from() != move.to())
              .mapToDouble(Move::flow)
              .sum();
      double total = flows.own[i] + flows.hidden[i];
      double hidden = flows.hidden[i] - drawn;
      shares.own[i] = total > 0 ? flows.own[i] / total : 0;
      shares.hidden[i] = hidden > ROUNDING * total ? hidden / total : 0;
      marked.own[i] =
          shares.own[i] >= NOTABLE || flows.own[i] >= NOTABLE_END * allOwn ? shares.own[i] : 0;
      marked.hidden[i] = shares.hidden[i] >= NOTABLE ? shares.hidden[i] : 0;
      if (marked.own[i] + marked.hidden[i] > 0) {
        join(i, joined, far, near);
      }
    }
    // States that mostly pass traffic among themselves get the largest of their small marks.
    Comparator<Integer> byShare = Comparator.comparing(i -> shares.own[i] + shares.hidden[i]);
    for (int i : kept.stream().sorted(byShare.reversed()).toList()) {
      if (!joined.contains(i)) {
        marked.own[i] = shares.own[i] > shares.hidden[i] ? shares.own[i] : 0;
        marked.hidden[i] = marked.own[i] > 0 ? 0 : shares.hidden[i];
        join(i, joined, far, near);
      }
    }
    return marked;
  }

  /** Adds a state, and all that drawn moves join to it on this side. */
  private void join(
      int state, Set<Integer> joined, ToIntFunction<Move> far, ToIntFunction<Move> near) {
    if (joined.add(state)) {
      shown.stream()
          .filter(move -> far.applyAsInt(move) == state)
          .forEach(move -> join(near.applyAsInt(move), joined, far, near));
    }
  }
}
