package io.tallyboard.files.value;

/** The order of a date's numbers. A date that starts with a four-digit year, or names its month, needs none. */
public enum DateOrder {
    MDY,
    DMY,
    YMD
}
