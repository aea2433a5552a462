package io.pinotconform.engine.internal.path;

import io.pinotconform.engine.internal.restore.RecordAssembler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one row's JSON holds at a path, gathered from each spelling of the path and each column. */
public final class Matches {
    /** The value that is no object, and was reached through no array. */
    private @Nullable PathValue _direct;

    private int _keys;
    private @Nullable List<PathValue> _inArrays;
    /** An object's members can lie in several columns, and under dotted keys. */
    private @Nullable List<String> _objects;

    /** A value at the path itself, this many keys from the root. */
    static @Nullable Matches of(@Nullable PathValue value, int keys) {
        if (value == null) {
            return null;
        }
        Matches matches = new Matches();
        if (value.kind() == PathValue.Kind.OBJECT) {
            matches._objects = new ArrayList<>(List.of(value.written()));
        } else {
            matches._direct = value;
            matches._keys = keys;
        }
        return matches;
    }

    /** Of several spellings the most nested counts, and of equals the last, as in a column. Both may change. */
    public static @Nullable Matches join(@Nullable Matches first, @Nullable Matches second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        if (second._direct != null && (first._direct == null || second._keys >= first._keys)) {
            first._direct = second._direct;
            first._keys = second._keys;
        }
        first._inArrays = concat(first._inArrays, second._inArrays);
        first._objects = concat(first._objects, second._objects);
        return first;
    }

    /** What the extras hold comes first, because a column may have only a copy or a conversion of it. */
    public static @Nullable Matches behind(@Nullable Matches extras, @Nullable Matches column) {
        if (extras != null && column != null) {
            column._direct = extras._direct == null ? column._direct : null;
            column._inArrays = extras._inArrays == null ? column._inArrays : null;
        }
        return join(extras, column);
    }

    /** Adds what one element of an array holds. */
    static @Nullable Matches withElement(@Nullable Matches array, @Nullable Matches element) {
        if (element == null) {
            return array;
        }
        if (element._direct != null || element._inArrays == null) {
            element._inArrays = new ArrayList<>(List.of(element.value()));
        }
        element._direct = null;
        element._objects = null;
        return join(array, element);
    }

    private static <T> @Nullable List<T> concat(@Nullable List<T> first, @Nullable List<T> second) {
        if (first != null && second != null) {
            first.addAll(second);
        }
        return first == null ? second : first;
    }

    /** A direct value wins, then an array of those inside arrays, and then the object. */
    public PathValue value() {
        if (_direct != null || _inArrays != null) {
            return _direct != null ? _direct : PathValue.ofArray(Objects.requireNonNull(_inArrays));
        }
        List<String> parts = Objects.requireNonNull(_objects);
        String json = parts.get(0);
        if (parts.size() > 1) {
            RecordAssembler object = new RecordAssembler();
            parts.forEach(object::addExtras);
            json = object.toJson();
        }
        return Objects.requireNonNull(PathValue.parse(json));
    }
}
