package io.tallyboard.server.cluster.broker;

import java.util.ArrayDeque;
import java.util.Deque;

/** Tells how long one partition's records have waited from when they were first seen, since their timestamps may say anything. */
final class PartitionWatch {
    private static final int MAX_SIGHTINGS = 3_600;

    private record Sighting(long end, long atMillis) {}

    private final Deque<Sighting> unread = new ArrayDeque<>();
    private long position;

    long position() {
        return position;
    }

    /** Everything before this offset is done with. */
    void advanceTo(long offset) {
        position = Math.max(position, offset);
    }

    Backlog backlog(long end, long nowMillis) {
        boolean grew = unread.isEmpty() || unread.getLast().end() < end;
        if (grew && unread.size() < MAX_SIGHTINGS) {
            unread.addLast(new Sighting(end, nowMillis));
        }
        unread.removeIf(sighting -> sighting.end() <= position);
        return unread.isEmpty()
                ? Backlog.NONE
                : new Backlog(end - position, nowMillis - unread.getFirst().atMillis());
    }
}
