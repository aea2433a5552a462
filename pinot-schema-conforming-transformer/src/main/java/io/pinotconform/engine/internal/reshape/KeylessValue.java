package io.pinotconform.engine.internal.reshape;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the value with which a later piece of a split line begins, as <code>ret","n":1}</code> does. Its key went with
 * the piece before, so it may be a secret's.
 */
final class KeylessValue {
    private static final int MAX_MEMBER_START = 1500;
    private static final Pattern NEXT_MEMBER = Pattern.compile(",\\s{0,500}+\"[^\"]{0,500}+\"\\s{0,500}+:");
    private static final Pattern START_OF_JSON = Pattern.compile("^\\s*+[\\[{]|\\{\\s{0,500}+\\\\{0,500}+[\"']");

    private KeylessValue() {}

    /** The end of that value, or 0 if the text does not begin inside a JSON object. */
    static int endIn(String text) {
        if (text.indexOf('"') < 0) {
            return 0;
        }
        Matcher next = NEXT_MEMBER.matcher(text);
        boolean hasNext = next.find();
        String line = text.stripTrailing();
        String value = hasNext ? text.substring(0, next.start()) : StringUtils.stripEnd(line, "}] ");
        if (START_OF_JSON.matcher(value).find()
                || NEXT_MEMBER
                        .matcher("," + StringUtils.left(value, MAX_MEMBER_START))
                        .lookingAt()) {
            return 0;
        }
        boolean closesObject =
                line.endsWith("}") && StringUtils.countMatches(line, '}') > StringUtils.countMatches(line, '{');
        boolean closesString =
                StringUtils.countMatches(value.replace("\\\\", "").replace("\\\"", ""), '"') % 2 == 1;
        return closesObject || (hasNext && closesString) ? value.length() : 0;
    }
}
