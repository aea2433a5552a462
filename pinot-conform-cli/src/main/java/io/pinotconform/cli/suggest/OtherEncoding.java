package io.pinotconform.cli.suggest;

import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import io.pinotconform.config.internal.BlockOptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a file in another encoding, whose letters a repair would garble, from UTF-8 with a few stray bytes. */
final class OtherEncoding {
    private static final double STRAY_SHARE = 0.01;

    private long _records;
    private long _notUtf8;
    private long _beyondAscii;

    private OtherEncoding() {}

    /** The config makes no repairs. Returns null if every input seems to be UTF-8. */
    static @Nullable Input firstAmong(List<Input> inputs, BlockOptions config, long limit) throws IOException {
        for (Input input : inputs) {
            OtherEncoding counts = new OtherEncoding();
            Sampler.visit(
                    List.of(input),
                    each -> each.openWithoutTable(config),
                    Math.max(1, limit / inputs.size()),
                    (each, at) -> counts.add(at));
            if (counts._notUtf8 > Math.max(Math.max(1, counts._records * STRAY_SHARE), (double) counts._beyondAscii)
                    || counts._notUtf8 == counts._records) {
                return input;
            }
        }
        return null;
    }

    private void add(Records at) {
        _records++;
        Problem problem = at.problem();
        if (problem != null && problem.isNotUtf8()) {
            _notUtf8++;
        }
        for (byte each : at.json()) {
            if (each < 0) {
                _beyondAscii++;
                break;
            }
        }
    }
}
