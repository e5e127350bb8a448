package io.tallyboard.server.cluster;

import io.tallyboard.core.shard.Question;
import io.tallyboard.server.cluster.broker.Backlog;
import io.tallyboard.server.cluster.broker.BacklogGauge;
import io.tallyboard.server.cluster.pipeline.LocalShards;
import io.tallyboard.server.cluster.pipeline.Pipeline;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.state.HostInfo;
import org.jspecify.annotations.Nullable;

/** Asks this node's shards itself, and the others through the nodes that Kafka Streams has given them to. */
final class ClusterShards implements Shards, AutoCloseable {
    private static final int ANSWERING_THREADS = 8;

    private record Connected(Pipeline pipeline, BacklogGauge gauge) {}

    private final int count;
    private final LocalShards local;
    private final Peers peers;
    private final SharedSettings settings;
    private final Condition condition;
    // Not the workers that serve users: two nodes whose workers were all asking each other would never answer.
    private final ExecutorService answering =
            Executors.newFixedThreadPool(ANSWERING_THREADS, work -> new Thread(work, "shard-answers"));
    private volatile @Nullable Connected connected;

    ClusterShards(int count, LocalShards local, Peers peers, SharedSettings settings, Condition condition) {
        this.count = count;
        this.local = local;
        this.peers = peers;
        this.settings = settings;
        this.condition = condition;
    }

    void connect(Pipeline pipeline, BacklogGauge gauge) {
        connected = new Connected(pipeline, gauge);
    }

    @Override
    public <A> List<A> ask(Question<A> question) {
        condition.checkCharter();
        Set<Integer> here = local.numbers();
        List<Peers.Call<A>> calls = new ArrayList<>();
        othersByNode(here)
                .forEach((node, numbers) -> calls.add(peers.ask(node, numbers, question, settings.position())));

        Map<Integer, A> answers = new TreeMap<>();
        here.forEach(number -> answers.put(number, local.ask(number, question)));
        calls.forEach(call -> answers.putAll(call.await()));
        return new ArrayList<>(answers.values());
    }

    /** Another node's question, answered once this one has seen the settings that the asker had. */
    CompletableFuture<List<Object>> answer(Question<?> question, List<Integer> numbers, long settingsPosition) {
        return CompletableFuture.supplyAsync(
                () -> {
                    settings.await(settingsPosition);
                    condition.checkCharter();
                    return numbers.stream()
                            .<Object>map(number -> local.ask(number, question))
                            .toList();
                },
                answering);
    }

    /** A node that has lost the broker may have been replaced without knowing it. */
    @Override
    public boolean leads() {
        return local.numbers().contains(0) && !condition.isBrokerAway();
    }

    @Override
    public boolean isCluster() {
        return true;
    }

    @Override
    public NodeStatus status() {
        return condition.status();
    }

    @Override
    public void close() {
        answering.shutdown();
    }

    int count() {
        return count;
    }

    Set<Integer> here() {
        return local.numbers();
    }

    Condition condition() {
        return condition;
    }

    Map<Integer, HostInfo> owners() {
        return connected().pipeline().owners();
    }

    /** As of now, where {@link #condition} may be a second old. */
    Backlog measureBacklog() throws InterruptedException {
        try {
            return connected().gauge().measure();
        } catch (ExecutionException | KafkaException e) {
            throw Problem.unavailable(Condition.BROKER_AWAY);
        }
    }

    private Map<HostInfo, List<Integer>> othersByNode(Set<Integer> here) {
        Map<HostInfo, List<Integer>> byNode = new HashMap<>();
        Map<Integer, HostInfo> owners = here.size() == count ? Map.of() : owners();
        for (int number = 0; number < count; number++) {
            if (!here.contains(number)) {
                HostInfo owner = owners.get(number);
                if (owner == null || peers.isSelf(owner)) {
                    throw LocalShards.away(number);
                }
                byNode.computeIfAbsent(owner, node -> new ArrayList<>()).add(number);
            }
        }
        return byNode;
    }

    private Connected connected() {
        Connected parts = connected;
        if (parts == null) {
            throw Problem.unavailable("The server is starting.");
        }
        return parts;
    }
}
