package io.tallyboard.core.window.result;

import java.util.Comparator;

/**
 * One key's figures in one window.
 *
 * @param start a count window's index stands here, and its end is the next index
 * @param key empty for the events that have none
 * @param revision how many results it replaces
 * @param rank from 1, or 0 where keys are not ranked
 */
public record Row(long start, long end, String key, Kind kind, Figures figures, int revision, int rank) {
    /** Stored by ordinal, so new kinds go last. */
    public enum Kind {
        /** The watermark has closed the window. */
        FIRED,
        /** An event came after that, or a recount found a difference. */
        REVISED,
        /** The window is gone: merged into another session, or emptied by an edit. */
        RETRACTED,
        /** The figures so far of a window that has yet to fire. */
        OPEN
    }

    /** By start, end and key. Rows that compare equal are versions or parts of one result. */
    public static final Comparator<Row> ORDER = Row::compare;

    public Row withRevision(int newRevision) {
        return new Row(start, end, key, kind, figures, newRevision, rank);
    }

    Row withRank(int newRank) {
        return new Row(start, end, key, kind, figures, revision, newRank);
    }

    /** Adds another shard's part. */
    Row plus(Row other) {
        Kind merged = other.kind == Kind.OPEN ? Kind.OPEN : kind;
        return new Row(start, end, key, merged, figures.plus(other.figures), revision + other.revision, 0);
    }

    public Row retracted() {
        return new Row(start, end, key, Kind.RETRACTED, Figures.NONE, revision, 0);
    }

    private static int compare(Row one, Row other) {
        if (one.start != other.start) {
            return Long.compare(one.start, other.start);
        }
        return one.end != other.end ? Long.compare(one.end, other.end) : one.key.compareTo(other.key);
    }
}
