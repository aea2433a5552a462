package io.pinotconform.index;

/** Which flattened records each row gave: a run, which is empty for a row without a value. */
final class RowStarts {
    /** By row its first record, and after the last row the number of records. */
    private int[] _starts = new int[16];

    private int _rows;

    void addRow(int nextRecord) {
        _starts = Growth.toHold(_starts, _rows + 2);
        _starts[++_rows] = nextRecord;
    }

    int rows() {
        return _rows;
    }

    /** The row's first record. For the row after the last, the number of records. */
    int start(int row) {
        return _starts[row];
    }

    /** The row of a record, which is not before the row {@code earliest}. It is quickest where it is near that. */
    int rowOf(int record, int earliest) {
        int low = earliest;
        int step = 1;
        while (low + step < _rows && _starts[low + step] <= record) {
            low += step;
            step *= 2;
        }
        int high = Math.min(low + step, _rows);
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (_starts[middle] <= record) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** A sink for runs of records, which gives the runs of their rows to another. */
    RunSink toRows(RunSink rows) {
        return new RunSink() {
            private int _row;
            private int _nextUnseen;

            @Override
            public void add(int from, int to) {
                for (int record = Math.max(from, _nextUnseen); record < to; record = _nextUnseen) {
                    int first = rowOf(record, _row);
                    _row = first;
                    // A row without records is not in the run, even if its neighbours are.
                    while (_starts[_row + 1] < to && _starts[_row + 2] > _starts[_row + 1]) {
                        _row++;
                    }
                    _nextUnseen = _starts[_row + 1];
                    rows.add(first, _row + 1);
                }
            }
        };
    }
}
