package io.pinotconform.cli.segment;

/** Times in epoch milliseconds, from {@code from} up to but not including {@code to}. */
public record TimeWindow(long from, long to) {
    public static final TimeWindow ALL = new TimeWindow(Long.MIN_VALUE, Long.MAX_VALUE);

    public boolean isAll() {
        return equals(ALL);
    }

    public boolean contains(long time) {
        return meets(time, time);
    }

    /** Whether any time from {@code first} to {@code last}, both included, lies in the window. */
    public boolean meets(long first, long last) {
        return from < to && last >= from && (first < to || to == Long.MAX_VALUE);
    }

    public TimeWindow upToAndIncluding(long time) {
        return new TimeWindow(from, Math.min(to, time + 1));
    }

    public TimeWindow after(long time) {
        return new TimeWindow(Math.max(from, time + 1), to);
    }
}
