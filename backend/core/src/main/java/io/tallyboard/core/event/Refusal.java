package io.tallyboard.core.event;

import org.jspecify.annotations.Nullable;

/** An event that was not stored, and why. {@code line} counts lines, or array positions, from 1. */
public record Refusal(long line, @Nullable String orderId, String field, String message) {}
