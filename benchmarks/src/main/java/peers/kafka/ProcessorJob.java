package peers.kafka;

import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import peers.Order;
import peers.Pane;
import peers.Rules;
import peers.UserRecord;

/** The tuned Flink design on the Processor API: one store read and one write per order. */
final class ProcessorJob extends Job {
    @Override
    void build(StreamsBuilder builder, boolean rocksdb, long endOfData) {
        builder.addStateStore(store(rocksdb));
        orders(builder)
                .process(
                        () -> new ContextualProcessor<String, Order, Void, Void>() {
                            private KeyValueStore<String, byte[]> users;

                            @Override
                            public void process(Record<String, Order> record) {
                                if (users == null) {
                                    users = context().getStateStore(STORE);
                                }
                                Order order = record.value();
                                if (order.time > endOfData) {
                                    board.closeUntil(endOfData + Rules.MINUTE, digest);
                                    done.complete(null);
                                    return;
                                }
                                if (order.time < context().currentStreamTimeMs() - Rules.WATERMARK) {
                                    return;
                                }
                                Pane pane = board.pane(Rules.floor(order.time, Rules.MINUTE));
                                users.put(order.user, UserRecord.apply(users.get(order.user), order, pane));
                                board.closeUntil(order.time - Rules.WATERMARK, digest);
                            }
                        },
                        STORE);
    }
}
