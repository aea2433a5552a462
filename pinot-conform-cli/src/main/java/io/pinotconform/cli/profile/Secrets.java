package io.pinotconform.cli.profile;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.inspect.Emails;
import java.util.Locale;
import java.util.regex.Pattern;

/** Guesses what should not be shown. A wrong guess only hides examples and makes a proposal. */
public final class Secrets {
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+");

    /** Against a key's words, joined by single spaces. */
    private static final Pattern KEY = Pattern.compile(String.join(
            "|",
            "pass(word|wd|phrase)|secret|credential|authorization",
            "(^| )(pwd?|pass|jwt|ssn|cvv|cvc|otp)$",
            "token( (id|value|hash))?$",
            "(api|access|private|signing|encryption|auth) ?keys?( id)?$",
            "(cookies?|session ?(id|key)|credit ?card|card ?(number|no|num))$"));

    private static final Pattern VALUE = Pattern.compile(String.join(
            "|",
            // A JSON Web Token, and the values of an Authorization header.
            "eyJ[\\w-]{8,}+\\.[\\w-]{8}|\\bBearer [\\w.~+/=-]{8}|^Basic [A-Za-z0-9+/]{12,}+=*+$",
            // Keys with a well-known beginning.
            "\\bAKIA[0-9A-Z]{16}|PRIVATE KEY-----|\\b(gh[pousr]_|sk_live_|xox[bp]-)[\\w-]{10}",
            // A password in a URL, or after its name.
            "://[^/\\s:@]{1,64}+:[^/\\s@]{1,64}+@",
            "(?i:(password|passwd|secret|token|api_?key)\"?[=:]\"?[^\\s\"&]{4})"));

    /** An example shows only the start of a value, and a search of the whole would be slow. */
    private static final int SEARCHED_CHARS = 200;

    private Secrets() {}

    /** Whether any key of the path is named as a secret is. */
    public static boolean hasSecretKey(String path) {
        return isSecretKey(path) || KeyPattern.split(path).stream().anyMatch(Secrets::isSecretKey);
    }

    /** Whether the string looks like a secret, or holds an e-mail address. */
    public static boolean isSensitiveValue(String text) {
        return isSecretValue(text) || Emails.areIn(text);
    }

    static boolean isSecretKey(String key) {
        return KEY.matcher(WORD_BREAK
                        .matcher(key)
                        .replaceAll(" ")
                        .toLowerCase(Locale.ROOT)
                        .strip())
                .find();
    }

    static boolean isSecretValue(String text) {
        return text.length() >= "token=1234".length()
                && VALUE.matcher(text)
                        .region(0, Math.min(text.length(), SEARCHED_CHARS))
                        .find();
    }
}
