package io.tallyboard.core.json;

/** A body from which no events can be told apart, so none of it is stored. */
public final class MalformedBody extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedBody(String message) {
        super(message, null, false, false);
    }
}
