package hankelite.internal.series.statespace;

import hankelite.internal.linalg.Matrix;
import hankelite.internal.series.steps.Dynamics;
import hankelite.internal.series.steps.HeldOutFit;
import hankelite.internal.series.steps.Restarts;
import hankelite.internal.series.steps.RunPlan;
import hankelite.internal.series.steps.Runner;
import hankelite.internal.series.steps.SeriesCode;
import hankelite.internal.series.steps.StateMap;
import hankelite.internal.series.steps.Stepper;
import hankelite.internal.store.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Networks whose runs are averaged. Each carries a state of its own along the record.
 *
 * @param window how many rows are filtered before a free run
 * @param drift what the filter takes a state to gain in a step when it goes on past those rows, as
 *     a share of a measurement's variance
 */
public record StateSpaceModel(List<Network> members, int window, double drift) implements Dynamics {
  public static final String FIELD = "networks";

  /** Past this, one step of a descent takes minutes. */
  public static final int MAX_WEIGHTS = 2000;

  private static final int MAX_MEMBERS = 32;

  @Override
  public int states() {
    return members.stream().mapToInt(Network::states).sum();
  }

  /** Returns networks that were tested before this model was finished, under its filter. */
  public HeldOutFit filtering(HeldOutFit earlier) {
    return new HeldOutFit(
        new StateSpaceModel(((StateSpaceModel) earlier.model()).members, window, drift),
        earlier.heldOut());
  }

  public boolean isLinear() {
    return members.stream().allMatch(member -> member.units() == 0);
  }

  @Override
  public int startRows(SeriesCode code) {
    return window;
  }

  @Override
  public int lookBack(SeriesCode code) {
    return Restarts.LOOK_BACK;
  }

  @Override
  public Runner runner(Runner.Mode mode) {
    return mode == Runner.Mode.SIMULATE ? new FreeRunner(this) : new FilteringRunner(this, mode);
  }

  @Override
  public Stepper stepper(SeriesCode code) {
    return new FilteringStepper(this, code);
  }

  @Override
  public StateMap stateMap(SeriesCode code) {
    List<NetworkState> states =
        members.stream().map(member -> new NetworkState(member, drift)).toList();
    int size = states();
    int p = code.outputSize();
    return new StateMap() {
      @Override
      public int states() {
        return size;
      }

      @Override
      public double[] apply(double[] state, double[] driving) {
        var results = new double[size + p];
        for (int k = 0, at = 0; k < members.size(); at += members.get(k++).states()) {
          int n = members.get(k).states();
          NetworkState member = states.get(k);
          member.restart();
          System.arraycopy(state, at, member.features, 0, n);
          member.read(driving, 0);
          System.arraycopy(member.results, 0, results, at, n);
          for (int o = 0; o < p; o++) {
            results[size + o] += member.results[n + o] / members.size();
          }
        }
        return results;
      }
    };
  }

  @Override
  public Map<String, Object> write() {
    return new TreeMap<>(
        Map.of("drift", drift, FIELD, members.stream().map(StateSpaceModel::write).toList()));
  }

  private static Map<String, Object> write(Network network) {
    var json = new LinkedHashMap<String, Object>();
    json.put("states", network.states());
    json.put("noise", network.noise());
    json.put("M", network.linearPart().toRows());
    json.put("W", network.fromUnits().toRows());
    json.put("V", network.toUnits().toRows());
    return json;
  }

  /** Reads the fields of a model file whose rows have the given code. */
  public static StateSpaceModel read(JsonValue json, SeriesCode code) {
    int d = code.layout().current();
    json.get("columns")
        .require(
            code.horizon() == 1 && code.outputComponent(0) == 1 + d,
            "of horizon 1, with no past columns");
    List<Network> members = json.get(FIELD).list(member -> read(member, d, code.outputSize()));
    json.get(FIELD)
        .require(
            !members.isEmpty() && members.size() <= MAX_MEMBERS,
            "from 1 to " + MAX_MEMBERS + " networks");
    return new StateSpaceModel(
        members, json.get("window").integer(1, RunPlan.MOST_WARM), positive(json.get("drift")));
  }

  private static Network read(JsonValue json, int d, int p) {
    int n = json.get("states").integer(1, (int) Math.sqrt(MAX_WEIGHTS));
    List<double[]> toUnits = json.get("V").list(row -> row.vector(n + d + 1));
    var network =
        Network.of(
            n,
            Matrix.of(json.get("M").matrix(n + p, n + d + 1)),
            Matrix.of(json.get("W").matrix(n + p, toUnits.size())),
            toUnits.isEmpty()
                ? new Matrix(0, n + d + 1)
                : Matrix.of(toUnits.toArray(double[][]::new)),
            positive(json.get("noise")));
    json.get("M").require(network.isStable(), "stable");
    return network;
  }

  private static double positive(JsonValue json) {
    json.require(json.number() > 0, "above 0");
    return json.number();
  }
}
