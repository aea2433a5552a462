package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.RecordPolicies;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The reasons to reject a record that is good JSON. They are checked once it is placed. It belongs to one thread. */
final class RecordChecks {
    private final Outline _outline;
    private final Cells _cells;
    private final UpsertChecks _upsertChecks;
    private final RecordPolicies _policies;
    private final boolean _rejectsMisfits;
    private final int _requiredAtLeast;
    private final BitSet _present = new BitSet();

    RecordChecks(Plan plan, Outline outline, Cells cells) {
        _outline = outline;
        _cells = cells;
        _upsertChecks = new UpsertChecks(plan.layout(), List.of(plan.columns()));
        _policies = plan.layout().config().policies();
        _rejectsMisfits = _policies.rejectsMisfits();
        _requiredAtLeast = _policies.requiredAtLeast();
    }

    /** Throws a {@code BadJsonException} for the first reason that holds. */
    void check() {
        _upsertChecks.check(_cells);
        if (_requiredAtLeast > 0) {
            checkRequired();
        }
        if (_rejectsMisfits && _cells.anyMisfit()) {
            throw new RefusedRecordException(
                    RejectReason.MISFIT,
                    "The record has values that do not fit the columns " + _cells.misfitColumns(),
                    "Correct them, or set onMisfit to rescue.");
        }
    }

    private void checkRequired() {
        _present.clear();
        findRequired(Outline.ROOT);
        if (_present.cardinality() >= _requiredAtLeast) {
            return;
        }
        List<String> missing = new ArrayList<>();
        for (int i = _present.nextClearBit(0); i < _policies.requiredPaths().size(); i = _present.nextClearBit(i + 1)) {
            missing.add(_policies.requiredPaths().get(i).toString());
        }
        throw new RefusedRecordException(
                RejectReason.MISSING_FIELDS,
                "The record has " + _present.cardinality() + " of the " + _requiredAtLeast
                        + " non-null paths that requiredFields asks for, and lacks " + missing,
                "Send them, or lower atLeast.");
    }

    private void findRequired(int object) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            Verdict verdict = _outline.verdict(member);
            if (verdict != Verdict.SUPERSEDED && verdict != Verdict.NULL_MARKER && _outline.kind(member) != 'n') {
                _outline.state(member).addRequiredTo(_present);
                if (_outline.isOpenObject(member)) {
                    findRequired(member);
                }
            }
        }
    }
}
