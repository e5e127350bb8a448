package io.tallyboard.server.cluster;

import io.tallyboard.server.access.Tokens;
import java.net.URI;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A node that wants to join a cluster.
 *
 * @param url where the other nodes reach it
 * @param zone null, like {@code currency}, to take the cluster's
 * @param replacesSettings whether its zone and tokens are to become the cluster's
 */
public record Applicant(
        URI url, @Nullable ZoneId zone, @Nullable String currency, Tokens tokens, boolean replacesSettings) {}
