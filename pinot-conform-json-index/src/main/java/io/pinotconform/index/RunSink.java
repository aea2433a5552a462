package io.pinotconform.index;

/** Takes runs of consecutive record numbers, in rising order. A run ends before {@code to}. */
interface RunSink {
    void add(int from, int to);
}
