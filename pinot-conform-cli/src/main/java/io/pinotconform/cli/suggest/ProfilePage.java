package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;
import static io.pinotconform.cli.output.Console.percent;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.output.OutputFile;
import io.pinotconform.cli.output.Pages;
import io.pinotconform.cli.profile.Kind;
import io.pinotconform.cli.profile.PathStats;
import io.pinotconform.cli.profile.Profile;
import io.pinotconform.cli.profile.Profiler;
import io.pinotconform.cli.profile.ValueStats;
import io.pinotconform.engine.internal.inspect.TableInspector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Fills profile.mustache. The paths go in as JSON in an attribute, which the template escapes like any other value,
 * and the page's script sets them only as text.
 */
final class ProfilePage {
    private static final int LARGEST_PATHS = 5;

    private ProfilePage() {}

    static void write(Suggestion suggestion, Profile profile, Path file) throws IOException {
        ArrayNode paths = JsonUtils.newArrayNode();
        Map<String, Integer> positions = new HashMap<>();
        Map<String, Long> bytesByPlace = new LinkedHashMap<>();
        List.of("columns", "indexableExtras", "unindexableExtras").forEach(place -> bytesByPlace.put(place, 0L));
        TableInspector table =
                new TableInspector(suggestion.draft().definition().plan().roles());
        profile.paths().forEach((path, stats) -> {
            Suggestion.Choice place = suggestion.placeOf(path, stats, table);
            String kindOfPlace = suggestion.hasColumnFor(path) ? "columns" : place.choice();
            if (stats.values().share(Kind.OBJECT) < 0.5) {
                bytesByPlace.merge(kindOfPlace, stats.bytes(), Long::sum);
            }
            paths.add(describe(stats, profile)
                    .put("path", path)
                    .put("parent", positions.getOrDefault(profile.parentOf(path), -1))
                    .put("place", kindOfPlace)
                    .put("goesTo", place.choice())
                    .put("reason", place.reason()));
            positions.put(path, positions.size());
        });
        long leafBytes = Math.max(
                1, bytesByPlace.values().stream().mapToLong(Long::longValue).sum());
        Map<String, Object> page = Map.of(
                "name", suggestion.draft().schema().path("schemaName").asText(),
                "summary",
                        count(profile.records(), "record") + " · " + count(profile.bytes(), "byte") + " · "
                                + count(profile.paths().size(), "path") + " · "
                                + count(suggestion.columns().size(), "column"),
                "overflow", profile.overflowed() ? List.of(count(Profiler.MAX_PATHS, "path")) : List.of(),
                "places",
                        bytesByPlace.entrySet().stream()
                                .map(place -> bar(place.getKey(), (double) place.getValue() / leafBytes))
                                .toList(),
                "largest",
                        profile.largestLeaves()
                                .limit(LARGEST_PATHS)
                                .map(path -> bar(
                                        path.getKey(),
                                        profile.shareOfBytes(path.getValue().bytes())))
                                .toList(),
                "choices", suggestion.choices(),
                "paths", paths.toString());
        OutputFile.write(file, out -> Pages.render("io/pinotconform/cli/suggest/profile.mustache", page, out));
    }

    private static Map<String, String> bar(String name, double share) {
        return Map.of(
                "name", name, "share", percent(share), "width", String.format(Locale.ROOT, "%.2f%%", 100 * share));
    }

    private static ObjectNode describe(PathStats stats, Profile profile) {
        ValueStats scalars = stats.values().distinct() == 0 ? stats.elements() : stats.values();
        ObjectNode path = JsonUtils.newObjectNode()
                .put("fill", (float) profile.fill(stats))
                .put("distinct", scalars.distinct())
                .put("minLength", scalars.minLength())
                .put("maxLength", scalars.maxLength())
                .put("bytes", (float) profile.shareOfBytes(stats.bytes()))
                .put("hidden", stats.isHidden() || stats.holdsEmail());
        ObjectNode kinds = path.putObject("kinds");
        for (Kind kind : Kind.values()) {
            if (stats.values().count(kind) > 0) {
                kinds.put(kind.name().toLowerCase(Locale.ROOT), stats.values().count(kind));
            }
        }
        stats.examples().forEach(path.putArray("examples")::add);
        stats.topValues().forEach(path.putArray("top")::add);
        return path.put("range", stats.range());
    }
}
