package io.tallyboard.core.window.result;

import org.jspecify.annotations.Nullable;

/** What is known of one key's events in one window. The measure is in {@code Money} units. */
public interface Summary {
    long events();

    long sum();

    long min();

    long max();

    long users();

    /** Null unless the window asks for percentiles. */
    @Nullable
    Distribution distribution();

    /** Null unless the window collects a field. */
    @Nullable
    Collected collected();
}
