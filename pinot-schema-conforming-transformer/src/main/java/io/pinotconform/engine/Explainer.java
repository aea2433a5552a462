package io.pinotconform.engine;

import java.util.ArrayList;
import java.util.List;

/** Reads the verdicts of a placed outline back as {@link Placement}s. */
final class Explainer {
    private final ConformPlan _plan;
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Cells _cells;
    private final List<Placement> _placements = new ArrayList<>();

    Explainer(ConformPlan plan, Outline outline, OutlineWriter writer, Cells cells) {
        _plan = plan;
        _outline = outline;
        _writer = writer;
        _cells = cells;
    }

    List<Placement> explain() {
        explainMembers(Outline.ROOT, "", List.of());
        return _placements;
    }

    /** {@code holders} are the JSON and MAP columns that the object lies in. */
    private void explainMembers(int object, String prefix, List<String> holders) {
        for (int member = object + 1; member < _outline.next(object); member = _outline.next(member)) {
            String path = prefix + _outline.key(member);
            Verdict verdict = _outline.verdict(member);
            List<String> columns = new ArrayList<>(holders);
            Column column = _outline.state(member).column();
            if (column != null && _cells.isFilled(column) && _cells.member(column) == member) {
                columns.add(column.name());
            }
            if (verdict == Verdict.SPLIT) {
                explainMembers(member, path + ".", columns);
            } else if (verdict.is(Verdict.GONE)) {
                _placements.add(new Placement(path, "", verdict.reason(), null));
            } else {
                explainValue(member, path, verdict.is(Verdict.MOVED) ? new ArrayList<>() : columns);
                explainDropsInside(member, path);
            }
        }
    }

    private void explainValue(int member, String path, List<String> columns) {
        Verdict verdict = _outline.verdict(member);
        Column extras = verdict.is(_plan.indexableEffects())
                ? _plan.indexableExtras()
                : verdict.is(Verdict.UNINDEXABLE) ? _plan.unindexableExtras() : null;
        if (extras != null) {
            columns.add(extras.name());
        }
        _placements.add(new Placement(
                path,
                String.join(" + ", columns),
                verdict.reason(),
                _writer.value(member).toString()));
    }

    private void explainDropsInside(int value, String path) {
        for (int member = value + 1; member < _outline.next(value); member = _outline.next(member)) {
            String inner = _outline.kind(value) == '{' ? path + "." + _outline.key(member) : path;
            if (_outline.isGone(member)) {
                _placements.add(
                        new Placement(inner, "", _outline.verdict(member).reason(), null));
            } else {
                explainDropsInside(member, inner);
            }
        }
    }
}
