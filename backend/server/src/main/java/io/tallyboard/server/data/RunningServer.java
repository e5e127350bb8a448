package io.tallyboard.server.data;

import org.jspecify.annotations.Nullable;

/** How commands on the same data directory find the server and get in. */
public record RunningServer(long pid, String url, String adminToken) {
    public static final String NAME = "server.json";

    /** Null if none is running. After a crash the file stays, and its port may be someone else's by now. */
    public static @Nullable RunningServer in(DataDirectory data) {
        RunningServer server = data.read(NAME, RunningServer.class);
        return server != null && ProcessHandle.of(server.pid()).isPresent() ? server : null;
    }

    @Override
    public String toString() {
        return url;
    }
}
