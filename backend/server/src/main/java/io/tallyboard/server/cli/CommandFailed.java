package io.tallyboard.server.cli;

/** Ends a command with one plain line and exit status 1. */
public final class CommandFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CommandFailed(String message) {
        super(message);
    }
}
