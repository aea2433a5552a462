package io.pinotconform.engine;

import io.pinotconform.config.Internal;
import io.pinotconform.config.TableLayout;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.plan.Derivations;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.engine.internal.restore.RecordRestorer;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * A table's schema and config, compiled. It is immutable, and threads share it; each takes its own {@link Conformer}.
 *
 * <pre>{@code
 * ConformPlan plan = ConformPlan.of(tableConfig, schema);
 * GenericRow row = plan.newConformer().conform(bytes, 0, bytes.length, new GenericRow());
 * String record = plan.restore(row);
 * }</pre>
 */
public final class ConformPlan {
    private final Plan _plan;
    private final RecordRestorer _restorer;
    private final boolean _storesRejects;
    private final boolean _splits;

    private ConformPlan(Plan plan, boolean storesRejects, boolean splits) {
        _splits = splits;
        _plan = plan;
        _restorer = new RecordRestorer(plan);
        _storesRejects = storesRejects;
    }

    /** Compiles the table config's block, or throws a {@link io.pinotconform.config.ConfigException}. */
    public static ConformPlan of(TableConfig tableConfig, Schema schema) {
        return of(Layout.of(tableConfig, schema));
    }

    public static ConformPlan of(TableLayout layout) {
        return of(layout.roles());
    }

    @Internal
    public static ConformPlan of(Layout layout) {
        return new ConformPlan(new Plan(layout), true, true);
    }

    /** The same plan, whose conformers throw a rejected record even if the table has a column for rejects. */
    @Internal
    public ConformPlan throwingRejects() {
        return new ConformPlan(_plan, false, _splits);
    }

    /** The same plan for records that are split already, or restored from rows. It joins and splits nothing. */
    @Internal
    public ConformPlan withoutSplitting() {
        return new ConformPlan(_plan, _storesRejects, false);
    }

    public TableLayout layout() {
        return new TableLayout(roles());
    }

    @Internal
    public Layout roles() {
        return _plan.layout();
    }

    /**
     * Throws a {@link io.pinotconform.config.ConfigException} if new rows would store a dropped value. Compiling does
     * not, because the rows of such a table must still restore.
     */
    @Internal
    public void requireSafeToIngest() {
        Derivations.refuseStoringDropped(roles());
    }

    public Conformer newConformer() {
        return newConformer(new ConformListener() {});
    }

    public Conformer newConformer(ConformListener listener) {
        requireSafeToIngest();
        return new Conformer(_plan, listener, _storesRejects, _splits);
    }

    /**
     * Rebuilds the record of a row, as compact JSON or as the line of text that it was, or gives null for a row that
     * holds a reject. The row may come from a {@link Conformer}, out of Pinot's pipeline or from a segment. A column is
     * null if it is absent or flagged so.
     */
    public @Nullable String restore(GenericRow row) {
        String json = restoreAsJson(row);
        return json == null ? null : TextLine.unwrap(json);
    }

    /** The same, but a line of text is inside a record, which conforms as the line does. */
    @Internal
    public @Nullable String restoreAsJson(GenericRow row) {
        return _restorer.restore(row);
    }

    /** The same as queries see it: with its strings parsed and its key-value arrays as objects. */
    @Internal
    public @Nullable String restoreReshaped(GenericRow row) {
        return _restorer.restoreReshaped(row);
    }

    @Internal
    public Plan compiled() {
        return _plan;
    }
}
