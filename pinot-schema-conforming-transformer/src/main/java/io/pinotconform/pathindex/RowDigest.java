package io.pinotconform.pathindex;

import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Tells whether two parts are of the same rows. */
final class RowDigest {
    private final CRC32C _crc = new CRC32C();

    void add(byte @Nullable [] text) {
        if (text != null) {
            _crc.update(text);
        }
        _crc.update(text == null ? NodeData.NEXT : NodeData.END);
    }

    int value() {
        return (int) _crc.getValue();
    }
}
