package io.tallyboard.files.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs jobs on other threads, a few ahead of the caller, on whose thread the results are taken in the order that the jobs
 * were added. What a job throws, the caller gets.
 */
public final class Pipeline<T> implements AutoCloseable {
    /** With only one job waiting, each side would often stand idle. */
    private static final int WAITING = 5;

    private static final int MAX_THREADS = 4;

    private final int maxPending;
    private final ExecutorService threads;
    private final Consumer<T> taker;
    private final Deque<CompletableFuture<T>> pending = new ArrayDeque<>();

    private Pipeline(int threadCount, Consumer<T> taker) {
        this.maxPending = threadCount + WAITING;
        this.threads = Executors.newFixedThreadPool(threadCount, Pipeline::newThread);
        this.taker = taker;
    }

    /** Its jobs run one after another. */
    public static <T> Pipeline<T> serial(Consumer<T> taker) {
        return new Pipeline<>(1, taker);
    }

    public static <T> Pipeline<T> parallel(Consumer<T> taker) {
        int otherCores = Runtime.getRuntime().availableProcessors() - 1;
        return new Pipeline<>(Math.max(1, Math.min(MAX_THREADS, otherCores)), taker);
    }

    /** If enough jobs are on their way, it takes the result of the oldest. */
    public void add(Supplier<T> job) {
        pending.add(CompletableFuture.supplyAsync(job, threads));
        if (pending.size() > maxPending) {
            takeOldest();
        }
    }

    /** Takes the results of all jobs so far. */
    public void finish() {
        while (!pending.isEmpty()) {
            takeOldest();
        }
    }

    /** Waits for the jobs that are left, and drops their results. */
    @Override
    public void close() {
        threads.shutdown();
        pending.forEach(job -> job.handle((result, failure) -> result).join());
        pending.clear();
    }

    private void takeOldest() {
        T result;
        try {
            result = pending.remove().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        taker.accept(result);
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "file-reader");
        thread.setDaemon(true);
        return thread;
    }
}
