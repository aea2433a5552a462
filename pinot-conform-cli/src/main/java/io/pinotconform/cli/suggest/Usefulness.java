package io.pinotconform.cli.suggest;

import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.config.internal.KeyPattern;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How likely people are to filter or sort by a path. A path without a column answers too, so this only ranks. */
final class Usefulness {
    /** The last word of a key, in any spelling: status_code, statusCode and http.status all count. */
    private static final Pattern KNOWN_WORD = Pattern.compile("(?i)time|timestamp|ts|date|level|lvl|severity|priority"
            + "|status|code|result|outcome|action|event|type|kind|category|op|operation|method|url|uri|path"
            + "|route|endpoint"
            + "|service|app|application|component|logger|source|env|environment|region|host|hostname|node|pod|container"
            + "|namespace|name|user|username|id|ip|addr|address|port|message|msg|body|error|err|exception"
            + "|duration|elapsed|latency|ms|millis|size|bytes|amount|total");

    /** HAR and HTTP mark a vendor's own fields so. */
    private static final Pattern VENDOR = Pattern.compile("(?i)(.*\\.)?(_|x-).*");

    private static final double KNOWN = 2;
    private static final double FILLED = 3;
    private static final double EACH_KEY = 0.5;
    private static final double OF_VENDOR = 3;
    private static final double CONSTANT = 2;

    private Usefulness() {}

    static double of(String path, PathStats stats, Profile profile) {
        boolean isKnown = Stream.of(StringUtils.splitByCharacterTypeCamelCase(path))
                .filter(StringUtils::isAlpha)
                .reduce((first, last) -> last)
                .filter(KNOWN_WORD.asMatchPredicate())
                .isPresent();
        return FILLED * profile.fill(stats)
                + (isKnown ? KNOWN : 0)
                - EACH_KEY * KeyPattern.split(path).size()
                - (VENDOR.matcher(path).matches() ? OF_VENDOR : 0)
                - (stats.values().distinct() == 1 ? CONSTANT : 0);
    }
}
