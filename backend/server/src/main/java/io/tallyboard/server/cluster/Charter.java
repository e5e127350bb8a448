package io.tallyboard.server.cluster;

import io.tallyboard.core.bytes.Sha256;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.access.Tokens;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What all the nodes of a cluster must agree on. The first node writes it to the settings topic.
 *
 * @param tokenDigests by role
 */
record Charter(ZoneId zone, String currency, int partitions, Map<String, String> tokenDigests) {
    static Map<String, String> digestsOf(Tokens tokens, String salt) {
        Map<String, String> digests = new TreeMap<>();
        for (Role role : Role.values()) {
            digests.put(role.label(), Sha256.of(salt + tokens.of(role)));
        }
        return digests;
    }

    /** How a node's own differs from this, the cluster's, in what the stored events depend on. */
    List<String> lastingDifferences(Charter own) {
        List<String> differences = new ArrayList<>();
        if (!own.currency.equals(currency)) {
            differences.add("its currency is " + own.currency + " but the cluster's is " + currency);
        }
        if (own.partitions != partitions) {
            differences.add("the internal topics have " + own.partitions
                    + " partitions but the stored events are spread over " + partitions);
        }
        return differences;
    }

    /** How it differs in what the operator may change. */
    List<String> changeableDifferences(Charter own) {
        List<String> differences = new ArrayList<>();
        if (!own.zone.normalized().equals(zone.normalized())) {
            differences.add("its zone is " + own.zone + " but the cluster's is " + zone);
        }
        own.tokenDigests.forEach((role, digest) -> {
            if (!Objects.equals(tokenDigests.get(role), digest)) {
                differences.add("its " + role + " token is not the cluster's");
            }
        });
        return differences;
    }
}
