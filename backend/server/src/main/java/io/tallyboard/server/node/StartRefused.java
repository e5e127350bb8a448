package io.tallyboard.server.node;

/** A reason not to start that the operator can mend. It is printed as one line, with no stack trace. */
public final class StartRefused extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StartRefused(String message) {
        super(message);
    }
}
