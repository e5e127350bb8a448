package io.tallyboard.server.cluster.broker;

/**
 * What waits in Kafka, over the whole cluster.
 *
 * @param records on the input topic and between the stages, where a record holds many events
 * @param millis how long the oldest has been seen waiting
 */
public record Backlog(long records, long millis) {
    public static final Backlog NONE = new Backlog(0, 0);

    Backlog plus(Backlog other) {
        return new Backlog(records + other.records, Math.max(millis, other.millis));
    }
}
