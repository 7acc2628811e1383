package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.Kinds;
import hankelite.internal.spark.Redaction;
import hankelite.internal.spark.Storage;
import hankelite.internal.store.Json;
import hankelite.model.FittedModel;
import java.io.File;
import java.io.IOException;
import java.util.function.Function;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What the models share. One is saved as a folder with Spark's metadata and {@code model.json}, a
 * model file that the commands read too.
 *
 * @param <M> the model itself
 * @param <F> the kind of fitted model that it runs
 */
public abstract class HankeliteModel<M extends HankeliteModel<M, F>, F extends FittedModel>
    extends Model<M> implements MLWritable {
  private static final long serialVersionUID = 1;
  private static final String FILE = "/model.json";

  private final String uid;
  private final Class<F> kind;

  /** Absent only between Spark's call of the constructor and the end of loading or copying. */
  private @Nullable F fitted;

  HankeliteModel(String uid, Class<F> kind) {
    this.uid = uid;
    this.kind = kind;
    Stages.setDefaults(this);
  }

  @Override
  public String uid() {
    return uid;
  }

  /** Returns the model with its report. It runs without Spark. */
  public F fitted() {
    if (fitted == null) {
      throw new IllegalStateException(
          "The stage holds no model. Get one from fit, read or fromFile.");
    }
    return fitted;
  }

  /** Returns what {@code inspect --json} prints. */
  public String describe() {
    return Json.text(Kinds.FILES.describe(fitted()));
  }

  @SuppressWarnings("unchecked") // M is this class.
  M holding(F model) {
    fitted = model;
    return (M) this;
  }

  M holdingFile(SparkSession spark, String path) {
    FittedModel model = Storage.read(Stages.session(spark), path, Kinds.FILES::read);
    if (!kind.isInstance(model)) {
      throw HankeliteException.badData(
          "%s holds a model of %s, which %s cannot run. Use the stage for that kind.",
          Redaction.of(path), model.kind(), getClass().getSimpleName());
    }
    return holding(kind.cast(model));
  }

  @Override
  public M copy(ParamMap extra) {
    M copy = defaultCopy(extra);
    return copy.holding(fitted()).setParent(parent());
  }

  @Override
  public MLWriter write() {
    return new DefaultParamsWriter(this) {
      private boolean local;

      @Override
      public void saveToLocal(String path) throws IOException {
        local = true;
        super.saveToLocal(path);
      }

      @Override
      public void saveImpl(String path) {
        super.saveImpl(path);
        Storage.publish(
            Stages.session(sparkSession()),
            fileIn(path, local),
            out -> Kinds.FILES.write(fitted(), out));
      }
    };
  }

  static <M extends HankeliteModel<M, ?>> MLReader<M> reader(
      Class<M> type, Function<String, M> fromUid) {
    return new StageReader<M>(type, fromUid) {
      private boolean local;

      @Override
      public M loadFromLocal(String path) {
        local = true;
        return super.loadFromLocal(path);
      }

      @Override
      public M load(String path) {
        return super.load(path).holdingFile(sparkSession(), fileIn(path, local));
      }
    };
  }

  /** Spark Connect keeps idle models on the driver's disk, whatever the default file system is. */
  private static String fileIn(String folder, boolean local) {
    return (local ? "file://" + new File(folder).getAbsolutePath() : folder) + FILE;
  }
}
