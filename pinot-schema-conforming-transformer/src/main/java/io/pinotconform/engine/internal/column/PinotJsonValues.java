package io.pinotconform.engine.internal.column;

import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.readers.BaseRecordExtractor;
import org.jspecify.annotations.Nullable;

/** Turns what Jackson parsed into what Pinot's JSON decoder would put in a row. Pinot 1.6 has no shared call for it. */
final class PinotJsonValues {
    /** Up to 1.5 all decoders share one conversion, which makes a boolean a string and leaves a huge integer alone. */
    private static final boolean IS_UP_TO_1_5 = Arrays.stream(BaseRecordExtractor.class.getMethods())
            .anyMatch(method -> method.getName().equals("convert"));

    private PinotJsonValues() {}

    static @Nullable Object of(@Nullable Object parsed) {
        if (parsed instanceof List) {
            return ((List<?>) parsed).stream().map(PinotJsonValues::of).toArray();
        }
        if (parsed instanceof Map) {
            Map<?, ?> members = (Map<?, ?>) parsed;
            // Sized as Pinot's is, so that a function meets the keys in the same order.
            Map<Object, @Nullable Object> decoded = Maps.newHashMapWithExpectedSize(members.size());
            members.forEach((key, value) -> decoded.put(key, of(value)));
            return decoded;
        }
        if (IS_UP_TO_1_5) {
            return parsed instanceof Boolean ? parsed.toString() : parsed;
        }
        return parsed instanceof BigInteger ? new BigDecimal((BigInteger) parsed) : parsed;
    }
}
