package io.tallyboard.server.cli;

import java.util.Optional;

/** The environment. */
final class Variables {
    private Variables() {}

    /** An empty variable, which scripts and Compose files leave behind, counts as not set. */
    static Optional<String> get(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
