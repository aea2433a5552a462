package io.pinotconform.engine.internal.reshape;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Numbers the redacted keys of one object, so that none overwrites another member. */
final class RedactedKeys {
    private final Set<String> _taken;
    private final Map<String, String> _given = new HashMap<>();
    private int _number = 1;

    RedactedKeys(Set<String> keysOfObject) {
        _taken = keysOfObject;
    }

    String distinct(String key, String redacted) {
        return _given.computeIfAbsent(key, unused -> {
            String name = redacted;
            while (!_taken.add(name)) {
                name = redacted + "#" + ++_number;
            }
            return name;
        });
    }
}
