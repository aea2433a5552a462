package io.pinotconform.engine.internal.column;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The abbreviations that logs write for a zone's offset. Java's own reading takes one meaning of each, and says
 * nothing.
 */
final class ZoneNames {
    private static final Multimap<String, ZoneOffset> MEANINGS = table(
            "-10 HST",
            "-09 AKST",
            "-08 AKDT PST",
            "-07 PDT MST",
            "-06 MDT CST",
            "-05 CDT CST EST",
            "-04 EDT CDT AST",
            "-03:30 NST",
            "-03 ADT",
            "-02:30 NDT",
            "+00 UTC UT GMT WET",
            "+01 CET MET WEST WAT BST IST",
            "+02 CEST MEST EET CAT SAST IST",
            "+03 EEST EAT MSK IDT AST",
            "+05 PKT",
            "+05:30 IST",
            "+06 BST",
            "+07 WIB",
            "+08 AWST HKT SGT WITA CST PST",
            "+09 JST KST WIT",
            "+09:30 ACST",
            "+10 AEST",
            "+10:30 ACDT",
            "+11 AEDT",
            "+12 NZST",
            "+13 NZDT");

    private ZoneNames() {}

    private static Multimap<String, ZoneOffset> table(String... rows) {
        ImmutableMultimap.Builder<String, ZoneOffset> meanings = ImmutableMultimap.builder();
        for (String row : rows) {
            List<String> words = Splitter.on(' ').splitToList(row);
            words.subList(1, words.size()).forEach(name -> meanings.put(name, ZoneOffset.of(words.get(0))));
        }
        return meanings.build();
    }

    /** Null for an unknown name, and for one with several meanings of which the zone has none at that time. */
    static @Nullable ZoneOffset offsetOf(String name, LocalDateTime time, ZoneId zone) {
        List<ZoneOffset> offsets = new ArrayList<>(MEANINGS.get(name));
        if (offsets.size() > 1) {
            offsets.retainAll(zone.getRules().getValidOffsets(time));
        }
        // Two are left in an hour that the zone repeats, and daylight time is ahead.
        return offsets.isEmpty() ? null : name.endsWith("DT") ? Collections.min(offsets) : Collections.max(offsets);
    }
}
