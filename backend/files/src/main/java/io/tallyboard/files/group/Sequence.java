package io.tallyboard.files.group;

/** The order in which a file's events are given. */
public enum Sequence {
    /** By their time, and by line where times are equal. */
    BY_TIME,
    /** By the line on which each starts. */
    AS_WRITTEN;

    /** Events go by this, and then by their tags, which hold their lines. */
    long keyOf(long time) {
        return this == BY_TIME ? time : 0;
    }
}
