package io.tallyboard.core.window.query;

/** A window cannot give right results now, and gives none. */
public final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean stopped;

    private Unreadable(String message, boolean stopped) {
        super(message, null, false, false);
        this.stopped = stopped;
    }

    static Unreadable filling() {
        return new Unreadable("The window is still counting stored events.", false);
    }

    static Unreadable stopped(String problem) {
        return new Unreadable("The window has stopped: " + problem + ".", true);
    }

    /** If not, asking again later will do. */
    public boolean isStopped() {
        return stopped;
    }
}
