package io.tallyboard.server.cluster.broker;

/**
 * What one cluster calls its topics. Kafka Streams makes the names of the internal ones from its application id, which is
 * the cluster's name, and from these.
 */
public record TopicNames(String cluster, String input) {
    public static final String BY_IDENTITY = "by-identity";
    public static final String BY_USER = "by-user";

    public String settings() {
        return cluster + ".settings";
    }

    /** Events on their way to the indexes. */
    public String byIdentity() {
        return cluster + "-" + BY_IDENTITY + "-repartition";
    }

    /** Accepted events on their way to the shards. */
    public String byUser() {
        return cluster + "-" + BY_USER + "-repartition";
    }
}
