package io.tallyboard.files.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Hands blocks that one thread fills to a consumer on another, in order, and brings them back to be filled again. What
 * the consumer throws, the caller gets.
 */
public final class Relay<B> {
    /** With only one block on its way, each thread would often wait for the other. */
    private static final int DEPTH = 6;

    private record Handed<B>(B block, CompletableFuture<Void> consumed) {}

    private final Supplier<B> newBlock;
    private final Consumer<B> consumer;
    private final Deque<Handed<B>> handed = new ArrayDeque<>();
    private final Executor thread =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Relay::newThread);
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    public Relay(Supplier<B> newBlock, Consumer<B> consumer) {
        this.newBlock = newBlock;
        this.consumer = consumer;
    }

    /** Returns the next block to fill: a new one, or one that the consumer is done with. */
    public B hand(B block) {
        last = last.thenRunAsync(() -> consumer.accept(block), thread);
        handed.add(new Handed<>(block, last));
        if (handed.size() <= DEPTH) {
            return newBlock.get();
        }
        Handed<B> oldest = handed.remove();
        await(oldest.consumed);
        return oldest.block;
    }

    /** Waits until the consumer is done with all that was handed. */
    public void await() {
        CompletableFuture<Void> all = last;
        last = CompletableFuture.completedFuture(null);
        await(all);
    }

    private static void await(CompletableFuture<Void> consumed) {
        try {
            consumed.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "file-reader");
        thread.setDaemon(true);
        return thread;
    }
}
