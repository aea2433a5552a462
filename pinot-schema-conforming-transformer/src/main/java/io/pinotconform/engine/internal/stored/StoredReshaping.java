package io.pinotconform.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.PathPattern;
import io.pinotconform.config.ReshapeOptions;
import io.pinotconform.engine.internal.json.ByteWords;
import io.pinotconform.engine.internal.json.JsonBuffer;
import io.pinotconform.engine.internal.json.JsonScanner;
import io.pinotconform.engine.internal.json.JsonText;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.record.ReshapeStep;
import io.pinotconform.engine.internal.reshape.TextRedactor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.data.readers.GenericRow;

/** What the reshaping options mean for a stored row that is conformed again. It belongs to one thread. */
public final class StoredReshaping {
    /** A shorter value could be part of a derived string by chance. */
    private static final int MIN_PART_CHARS = 6;

    private final ReshapeStep _step;
    private final TextRedactor _redactor;
    private final RecordDigest _lessDropped;

    /** Covers what the options leave alone. */
    private final RecordDigest _untouched;

    private final List<String> _derived;
    private final Set<String> _derivedFromHashed = new HashSet<>();
    private final Map<String, String> _hashes = new LinkedHashMap<>();

    /** The plan has the limits for stored records. Throws a {@code ConfigException} if a hash key is missing. */
    public StoredReshaping(Plan plan, List<String> derivedColumns) {
        ConformConfig config = plan.layout().config();
        ReshapeOptions options = config.reshape();
        _step = ReshapeStep.withKey(config);
        _step.onHash(_hashes::put);
        _redactor = new TextRedactor(options.patternsToRedact());
        boolean spellingCounts = config.spelling().keepKeySpelling();
        _lessDropped = new RecordDigest(config.fieldPathsToDrop(), spellingCounts);
        List<PathPattern> touched = new ArrayList<>(config.secretPaths());
        touched.addAll(options.fieldPathsToParse());
        touched.addAll(options.keyValueArrays());
        _untouched = new RecordDigest(touched, spellingCounts, !_redactor.isOn());
        _derived = derivedColumns;
        for (String column : derivedColumns) {
            if (plan.pathsBehind(column)
                    .anyMatch(path -> options.fieldPathsToHash().stream().anyMatch(hashed -> hashed.reaches(path)))) {
                _derivedFromHashed.add(column);
            }
        }
    }

    /**
     * The digest that the record's new row must have. If reshaping changed anything that no option names, no row has
     * it. The record must be one that the plan accepts.
     */
    public long digestOf(byte[] record) {
        _hashes.clear();
        byte[] reshaped = _step.apply(record);
        boolean isComparable = !_step.renamedKeys() && !Arrays.equals(record, reshaped);
        return _lessDropped.of(reshaped) + (isComparable ? _untouched.of(reshaped) - _untouched.of(record) : 0);
    }

    /**
     * New values for the row's derived columns, which were computed from what is now hashed or redacted. Call it after
     * {@link #digestOf} for the row's record.
     */
    public Map<String, Object> hiddenInDerived(GenericRow stored) {
        Map<String, Object> hidden = new LinkedHashMap<>();
        for (String column : _derived) {
            Object value = stored.isNullValue(column) ? null : stored.getValue(column);
            if (value instanceof String) {
                hidden.put(column, hide(column, (String) value));
            } else if (value instanceof Object[]
                    && Arrays.stream((Object[]) value).allMatch(String.class::isInstance)) {
                hidden.put(
                        column,
                        Arrays.stream((Object[]) value)
                                .map(each -> hide(column, (String) each))
                                .toArray());
            }
        }
        hidden.entrySet().removeIf(each -> Objects.deepEquals(each.getValue(), stored.getValue(each.getKey())));
        return hidden;
    }

    private String hide(String column, String value) {
        if (!JsonText.isContainer(value)) {
            return hideInText(column, value);
        }
        // A replacement across its strings would break the JSON.
        byte[] json = value.getBytes(UTF_8);
        JsonScanner scanner = new JsonScanner(1);
        scanner.reset(json, json.length);
        JsonBuffer out = new JsonBuffer();
        int copied = 0;
        for (int p = ByteWords.indexOf(json, 0, json.length, '"'); p < json.length; ) {
            int end = scanner.skipValue(p, 0);
            String text = JsonText.decode(json, p, end);
            String hidden = scanner.at(scanner.skipSpace(end)) == ':' ? text : hideInText(column, text);
            if (!hidden.equals(text)) {
                out.append(json, copied, p);
                out.appendText(hidden);
                copied = end;
            }
            p = ByteWords.indexOf(json, end, json.length, '"');
        }
        out.append(json, copied, json.length);
        return out.toString();
    }

    private String hideInText(String column, String value) {
        String hidden = value;
        if (_derivedFromHashed.contains(column)) {
            String whole = _hashes.get(value);
            if (whole != null) {
                return whole;
            }
            for (Map.Entry<String, String> hash : _hashes.entrySet()) {
                if (hash.getKey().length() >= MIN_PART_CHARS || hash.getKey().equalsIgnoreCase(value)) {
                    hidden = StringUtils.replaceIgnoreCase(hidden, hash.getKey(), hash.getValue());
                }
            }
        }
        return _redactor.redact(hidden);
    }
}
