package peers.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import peers.Board;
import peers.Digest;
import peers.Order;
import peers.Stopwatch;

/** What both topologies share. The board lives outside any state store, which flatters this peer. */
abstract class Job {
    static final String TOPIC = "orders";
    static final String STORE = "state";
    private static final JsonFactory JSON = new JsonFactory();

    final Digest digest = new Digest();
    final Board board = new Board();
    final Stopwatch watch = new Stopwatch();
    final CompletableFuture<Void> started = new CompletableFuture<>();
    final CompletableFuture<Void> done = new CompletableFuture<>();

    /** Records later than {@code endOfData} are end markers. */
    abstract void build(StreamsBuilder builder, boolean rocksdb, long endOfData);

    static StoreBuilder<KeyValueStore<String, byte[]>> store(boolean rocksdb) {
        return Stores.keyValueStoreBuilder(
                rocksdb ? Stores.persistentKeyValueStore(STORE) : Stores.inMemoryKeyValueStore(STORE),
                Serdes.String(),
                Serdes.ByteArray());
    }

    KStream<String, Order> orders(StreamsBuilder builder) {
        return builder.stream(TOPIC, Consumed.with(Serdes.String(), Serdes.ByteArray()))
                .mapValues(line -> {
                    watch.start();
                    started.complete(null);
                    try (JsonParser json = JSON.createParser(line)) {
                        return Order.parseFast(json);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }
}
