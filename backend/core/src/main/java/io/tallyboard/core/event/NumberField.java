package io.tallyboard.core.event;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An amount, price or quantity of an {@link EventDraft}: exact, never negative, never a {@code double}. */
public final class NumberField {
    private static final int PLAIN_LENGTH = 14;
    private static final int MAX_EXPONENT = 200;
    private static final long[] UNITS_PER_LAST_DIGIT = {10_000, 1_000, 100, 10, 1};

    private final String name;
    private final long maxUnits;
    private final String ifNegative;

    private boolean present;
    private long units;
    /** The value as written, kept so that a price with many decimals is rounded only after it is multiplied. */
    private @Nullable BigDecimal unrounded;

    NumberField(String name, long maxUnits, String ifNegative) {
        this.name = name;
        this.maxUnits = maxUnits;
        this.ifNegative = ifNegative;
    }

    public void set(char[] text, int start, int length) {
        long plain = plainUnits(text, start, length);
        if (plain >= 0) {
            setUnits(plain);
        } else {
            set(parse(name, new String(text, start, length)));
        }
    }

    public void set(BigDecimal value) {
        if (value.signum() < 0) {
            throw new InvalidField(name, ifNegative);
        }
        if (value.compareTo(Money.decimal(maxUnits)) > 0) {
            throw tooLarge();
        }
        setUnits(Money.units(value));
        unrounded = value;
    }

    public void setUnits(long newUnits) {
        if (newUnits < 0) {
            throw new InvalidField(name, ifNegative);
        }
        if (newUnits > maxUnits) {
            throw tooLarge();
        }
        present = true;
        units = newUnits;
        unrounded = null;
    }

    /** Any decimal number, with bounds on its size: rounding {@code 1e-999999999} would take hours. */
    public static BigDecimal parse(String field, String text) {
        if (text.length() > Limits.NUMBER_LENGTH) {
            throw new InvalidField(field, "must have at most " + Limits.NUMBER_LENGTH + " digits");
        }
        BigDecimal value;
        try {
            value = new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new InvalidField(field, "must be a decimal number such as 12.50, got " + InvalidField.quote(text));
        }
        if (value.scale() > MAX_EXPONENT || value.scale() < -MAX_EXPONENT) {
            throw new InvalidField(field, "is out of range, got " + InvalidField.quote(text));
        }
        return value;
    }

    boolean isPresent() {
        return present;
    }

    long units() {
        return units;
    }

    /** False if it may have decimals that {@link #units} has rounded away. */
    boolean isInWholeUnits() {
        return !present || unrounded == null;
    }

    BigDecimal exact() {
        return unrounded == null ? Money.decimal(units) : unrounded;
    }

    void clear() {
        present = false;
    }

    private InvalidField tooLarge() {
        return new InvalidField(name, "must be at most " + maxUnits / Money.ONE);
    }

    /** The units of a short number like {@code 1299.00}, with nothing allocated; -1 for any other form. */
    private static long plainUnits(char[] text, int start, int length) {
        if (length == 0 || length > PLAIN_LENGTH) {
            return -1;
        }
        long digits = 0;
        int point = -1;
        for (int i = 0; i < length; i++) {
            char c = text[start + i];
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (c == '.' && point < 0 && i > 0) {
                point = i;
            } else {
                return -1;
            }
        }
        int decimals = point < 0 ? 0 : length - point - 1;
        return decimals > Money.SCALE ? -1 : digits * UNITS_PER_LAST_DIGIT[decimals];
    }
}
