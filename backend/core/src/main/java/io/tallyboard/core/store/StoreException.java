package io.tallyboard.core.store;

import org.jspecify.annotations.Nullable;

/** Storage failed: either it cannot be written for now, or what it holds is damaged. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean damage;

    private StoreException(String message, @Nullable Throwable cause, boolean damage) {
        super(message, cause);
        this.damage = damage;
    }

    /** Such as a full disk. What is stored is whole, and a later try may work. */
    public static StoreException unavailable(String message, @Nullable Throwable cause) {
        return new StoreException(message, cause, false);
    }

    public static StoreException damaged(String message, @Nullable Throwable cause) {
        return new StoreException(message, cause, true);
    }

    public boolean isDamage() {
        return damage;
    }
}
