package io.tallyboard.core.window.result;

/** A window needs more than its limits allow. The message is for its user, and holds none of its keys. */
public final class Outgrown extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Outgrown(String message) {
        super(message, null, false, false);
    }

    /** Why an engine gave up, for its user. */
    public static String reasonOf(RuntimeException failure) {
        if (failure instanceof ArithmeticException) {
            return "the sum of its measure is past 922 trillion, the largest that it can hold";
        }
        return failure instanceof Outgrown ? String.valueOf(failure.getMessage()) : "it failed; the log says why";
    }
}
