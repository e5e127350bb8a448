package io.tallyboard.core.event;

/** Bad input, named by field and cause. It is an answer to a user, so it carries no stack trace. */
public final class InvalidField extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int QUOTED_LENGTH = 60;

    private final String field;
    private final String reason;

    public InvalidField(String field, String reason) {
        super(field + ": " + reason, null, false, false);
        this.field = field;
        this.reason = reason;
    }

    public String field() {
        return field;
    }

    public String reason() {
        return reason;
    }

    /** A user's value, short enough to repeat in a message. */
    public static String quote(String value) {
        return '"' + shorten(value) + '"';
    }

    public static String shorten(String value) {
        if (value.codePointCount(0, value.length()) <= QUOTED_LENGTH) {
            return value;
        }
        return value.substring(0, value.offsetByCodePoints(0, QUOTED_LENGTH)) + "…";
    }
}
