package io.pinotconform.config;

import java.util.List;

/** A config that cannot be used. It lists every problem found, each with its fix. */
public final class ConfigException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final List<String> _problems;

    public ConfigException(List<String> problems) {
        super("The " + ConformConfig.ENRICHER_TYPE + " config has "
                + (problems.size() == 1 ? "a problem" : problems.size() + " problems") + ":\n- "
                + String.join("\n- ", problems));
        _problems = List.copyOf(problems);
    }

    public List<String> problems() {
        return _problems;
    }

    @Internal
    public static void throwIfAny(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
    }
}
