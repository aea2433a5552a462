package io.pinotconform.engine.internal.reshape;

import java.util.Arrays;

/** The ranges that were copied from a record to its reshaped form, in order. */
final class Copies {
    private int[] _targets = {};
    private int[] _origins = {};
    private int[] _lengths = {};
    private int _size;

    void add(int target, int origin, int length) {
        if (length == 0) {
            return;
        }
        if (_size == _targets.length) {
            _targets = Arrays.copyOf(_targets, 2 * _size + 4);
            _origins = Arrays.copyOf(_origins, _targets.length);
            _lengths = Arrays.copyOf(_lengths, _targets.length);
        }
        _targets[_size] = target;
        _origins[_size] = origin;
        _lengths[_size++] = length;
    }

    /** -1 for a position outside the ranges. */
    int originOf(int target) {
        int found = Arrays.binarySearch(_targets, 0, _size, target);
        int copy = found >= 0 ? found : ~found - 1;
        return copy >= 0 && target - _targets[copy] < _lengths[copy] ? _origins[copy] + target - _targets[copy] : -1;
    }
}
