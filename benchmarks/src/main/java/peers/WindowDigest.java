package peers;

/** A summary of window results that does not depend on their order. */
public final class WindowDigest {
    private long rows;
    private long orders;
    private long mixed;

    /** {@code start} is 0 for a count window, whose index Flink does not keep. Money is cents. */
    public void add(String key, long start, long orderCount, long cents, long min, long max, long buyers) {
        long hash = key.hashCode();
        for (long part : new long[] {start, orderCount, cents, min, max, buyers}) {
            hash = Long.rotateLeft((hash ^ part) * 0x9E3779B97F4A7C15L, 29);
        }
        rows++;
        orders += orderCount;
        mixed += hash;
    }

    public synchronized void merge(WindowDigest other) {
        rows += other.rows;
        orders += other.orders;
        mixed += other.mixed;
    }

    @Override
    public String toString() {
        return "rows=%d orders=%d; hash=%x".formatted(rows, orders, mixed);
    }
}
