package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Reads the verdicts of a placed outline back as {@link PlacedValue}s. */
final class Explainer {
    private final Plan _plan;
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final Cells _cells;
    private final List<PlacedValue> _placements = new ArrayList<>();

    Explainer(Plan plan, Outline outline, OutlineWriter writer, Cells cells) {
        _plan = plan;
        _outline = outline;
        _writer = writer;
        _cells = cells;
    }

    List<PlacedValue> explain() {
        explainMembers(Outline.ROOT, "", List.of());
        return _placements;
    }

    /** {@code holders} are the JSON and MAP columns that the object lies in. */
    private void explainMembers(int object, String prefix, List<String> holders) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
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
                _placements.add(new PlacedValue(path, List.of(), verdict, null));
            } else {
                explainValue(member, path, verdict.is(Verdict.MOVED) ? new ArrayList<>() : columns);
                explainDropsInside(member, path);
            }
        }
    }

    private void explainValue(int member, String path, List<String> columns) {
        Verdict verdict = _outline.verdict(member);
        Column extras = _plan.extrasFor(verdict);
        if (extras != null) {
            columns.add(extras.name());
        }
        _placements.add(
                new PlacedValue(path, columns, verdict, _writer.value(member).toString()));
    }

    private void explainDropsInside(int value, String path) {
        for (Members members = _outline.membersOf(value); members.next(); ) {
            int member = members.current();
            String inner = _outline.kind(value) == '{' ? path + "." + _outline.key(member) : path;
            if (_outline.isGone(member)) {
                _placements.add(new PlacedValue(inner, List.of(), _outline.verdict(member), null));
            } else {
                explainDropsInside(member, inner);
            }
        }
    }
}
