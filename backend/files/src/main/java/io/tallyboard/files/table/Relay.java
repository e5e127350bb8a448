package io.tallyboard.files.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Hands blocks that one thread fills to a consumer on another, in order, and brings them back to be filled again. */
public final class Relay<B> implements AutoCloseable {
    private final Supplier<B> newBlock;
    private final Consumer<B> consumer;
    private final Deque<B> consumed = new ArrayDeque<>();
    private final Pipeline<B> pipeline = Pipeline.serial(consumed::add);

    public Relay(Supplier<B> newBlock, Consumer<B> consumer) {
        this.newBlock = newBlock;
        this.consumer = consumer;
    }

    /** Returns the next block to fill: a new one, or one that the consumer is done with. */
    public B hand(B block) {
        pipeline.add(() -> {
            consumer.accept(block);
            return block;
        });
        return consumed.isEmpty() ? newBlock.get() : consumed.remove();
    }

    /** Waits until the consumer is done with all that was handed, and throws what it threw. */
    public void finish() {
        pipeline.finish();
    }

    @Override
    public void close() {
        pipeline.close();
    }
}
