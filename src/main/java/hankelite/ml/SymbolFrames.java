package hankelite.ml;

import hankelite.HankeliteException;
import hankelite.internal.io.cells.Times;
import hankelite.internal.io.tables.Table;
import hankelite.internal.schema.ReadOptions;
import hankelite.internal.symbols.io.CaseScores.Questions;
import hankelite.internal.symbols.io.LiveCases;
import hankelite.internal.symbols.model.Remaining;
import hankelite.internal.symbols.model.SymbolColumns;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What {@link SymbolParams} say about a data frame: how it holds its cases, and what it gains. */
final class SymbolFrames {
  private SymbolFrames() {}

  /**
   * Returns the columns of a frame that has one event a row, or null if it has sequences.
   *
   * @param fitted how the model's own data was read, which stands in for what is not set
   */
  static @Nullable SymbolColumns events(
      SymbolParams<?> stage, SymbolColumns fitted, StructType schema) {
    String input = stage.getOrDefault(stage.inputCol());
    boolean hasSequences =
        Arrays.stream(schema.fields())
            .anyMatch(f -> f.name().equalsIgnoreCase(input) && f.dataType() instanceof ArrayType);
    String symbol = value(stage, stage.symbolCol(), fitted.symbol());
    // A model that was fitted to events takes sequences too, once it is told where they are.
    if (symbol == null
        || (hasSequences && (stage.isSet(stage.inputCol()) || !stage.isSet(stage.symbolCol())))) {
      return null;
    }
    String id = value(stage, stage.idCol(), fitted.id());
    if (id == null || id.equalsIgnoreCase(symbol)) {
      throw HankeliteException.usage(
          "symbolCol reads one event a row. Set idCol to another column, which tells the cases"
              + " apart.");
    }
    String time = value(stage, stage.timeCol(), fitted.time());
    Table.places(schema, Stream.of(id, time).filter(Objects::nonNull).toList());
    if (Arrays.stream(Table.places(schema, List.of(symbol)))
        .anyMatch(place -> schema.fields()[place].dataType() instanceof ArrayType)) {
      throw HankeliteException.badData(
          "The column '%s' holds lists, and symbolCol reads one event a row. Name it in inputCol.",
          symbol);
    }
    ReadOptions reading =
        fitted.symbol() == null
            ? ReadOptions.DEFAULT.under(fitted.reading().rules())
            : fitted.reading();
    if (stage instanceof TimeParams<?> estimator) {
      reading = reading.overriddenBy(Stages.reading(estimator));
    }
    SymbolColumns names =
        new SymbolColumns(SymbolColumns.Format.TABLE, id, symbol, time, false, reading)
            .with(fitted.options());
    Table.places(schema, LiveCases.roles(names, List.of(schema.fieldNames())).values());
    return names;
  }

  private static @Nullable String value(
      SymbolParams<?> stage, Param<String> param, @Nullable String otherwise) {
    return stage.isDefined(param) ? stage.getOrDefault(param) : otherwise;
  }

  static Questions questions(SymbolParams<?> stage, @Nullable SymbolColumns events) {
    int next = 0;
    if (stage.isDefined(stage.next())) {
      next = (Integer) stage.getOrDefault(stage.next());
      if (next < 1) {
        throw HankeliteException.usage("next takes a count of 1 or more, not %d.", next);
      }
    }
    boolean remaining = (Boolean) stage.getOrDefault(stage.remaining());
    Double deadline = Remaining.deadline(Stages.text(stage, stage.deadline()), "deadline");
    String text = Stages.text(stage, stage.now());
    if ((remaining || text != null) && (events == null || events.time() == null)) {
      throw HankeliteException.usage(
          "remaining and now need one event a row, with its time. Set symbolCol, idCol and"
              + " timeCol.");
    }
    if (deadline != null && !remaining) {
      throw HankeliteException.usage("deadline is for the times of open cases. Set remaining too.");
    }
    Double now =
        text == null || events == null ? null : Times.require("now", text, events.reading());
    return new Questions(
        Monitoring.alarms(stage),
        (Boolean) stage.getOrDefault(stage.open()),
        (Boolean) stage.getOrDefault(stage.perStep()),
        next,
        Stages.names(stage, stage.reach()),
        remaining ? new Remaining((Double) stage.getOrDefault(stage.level()), deadline, now) : null,
        now);
  }

  static StructType withScore(SymbolParams<?> stage, SymbolColumns fitted, StructType schema) {
    Monitoring.check(stage);
    SymbolColumns events = events(stage, fitted, schema);
    Questions asked = questions(stage, events);
    if (events == null) {
      requireSequences(schema, stage.getOrDefault(stage.inputCol()));
    }
    StructType scores = events != null ? asked.eventType() : asked.sequenceType();
    return Monitoring.withReasons(
        stage, Stages.adding(schema, stage.getOrDefault(stage.scoreCol()), scores));
  }

  private static void requireSequences(StructType schema, String column) {
    DataType type = Stages.typeOf(schema, column);
    if (!(type instanceof ArrayType list && list.elementType() instanceof StringType)) {
      throw HankeliteException.badData(
          "The column '%s' has the type %s. Split or cast it into an array<string>, or if it has"
              + " one event a row, set symbolCol and idCol.",
          column, type.simpleString());
    }
  }

  /** Returns the sequence in a cell. */
  static List<String> symbols(@Nullable Object cell, String column) {
    // A row turns the sequence into a Java list, whichever Scala made it.
    List<String> symbols = cell == null ? null : RowFactory.create(cell).getList(0);
    if (symbols == null || symbols.stream().anyMatch(each -> each == null || each.isEmpty())) {
      throw HankeliteException.badData(
          "The column '%s' has a null, or a sequence with a null or empty symbol. Fill it in,"
              + " filter it out or set handleInvalid.",
          column);
    }
    return List.copyOf(symbols);
  }
}
