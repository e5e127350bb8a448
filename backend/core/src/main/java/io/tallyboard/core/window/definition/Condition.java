package io.tallyboard.core.window.definition;

import java.math.BigDecimal;
import java.util.List;

/** What a filter asks of one field. */
public sealed interface Condition {
    /** Values are compared as text, so that a number in a CSV file equals the same number in JSON. */
    record OneOf(List<String> values) implements Condition {}

    /** A number from {@code min} to {@code max}, both included, at four decimals. */
    record Between(BigDecimal min, BigDecimal max) implements Condition {}
}
