package io.tallyboard.files.table;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs one task at a time on another thread, while the caller prepares the next. What a task throws, the caller gets. */
public final class Background {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "file-reader");
        thread.setDaemon(true);
        return thread;
    });

    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    /** Waits for the task before, then starts this one. */
    public void start(Runnable task) {
        await();
        running = CompletableFuture.runAsync(task, THREADS);
    }

    public void await() {
        CompletableFuture<Void> last = running;
        running = CompletableFuture.completedFuture(null);
        try {
            last.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
