package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.shard.Question;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.web.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The shards that run on this node at the moment. Any thread may use it. */
public final class LocalShards {
    private final Map<Integer, HostedShard> byNumber = new ConcurrentHashMap<>();
    private volatile Consumer<Committed> onCommit = commit -> {};

    public void reportTo(Consumer<Committed> listener) {
        onCommit = listener;
    }

    public static Problem away(int number) {
        return Problem.unavailable("Shard " + number + " is being moved or restored.");
    }

    public Set<Integer> numbers() {
        return Set.copyOf(byNumber.keySet());
    }

    /** Throws a 503 problem if the shard is not here. */
    public <A> A ask(int number, Question<A> question) {
        HostedShard shard = byNumber.get(number);
        if (shard == null) {
            throw away(number);
        }
        return shard.ask(question);
    }

    /**
     * Call it every second. A punctuator would do too, but each makes Streams commit, and an idle node with a transaction
     * open loses its local state whenever the broker is away for long.
     */
    public void tick() {
        byNumber.values().forEach(HostedShard::tick);
    }

    void add(int number, HostedShard shard) {
        byNumber.put(number, shard);
    }

    void remove(int number) {
        byNumber.remove(number);
    }

    void committed(List<Receipt> receipts) {
        onCommit.accept(new Committed(receipts));
    }
}
