package io.tallyboard.server.backup;

import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.ledger.LocalHost;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** One backup: a checkpoint of the ledger, which is then either written out or abandoned, whichever is asked first. */
final class Backup {
    private static final String CHECKPOINT = "backup-in-progress";

    private final LocalHost host;
    private final Path checkpoint;
    private final long acknowledged;
    private final Runnable onFinish;
    private final AtomicBoolean unclaimed = new AtomicBoolean(true);

    Backup(LocalHost host, DataDirectory data, Runnable onFinish) {
        this.host = host;
        this.checkpoint = data.root().resolve(CHECKPOINT);
        this.onFinish = onFinish;
        // A crash may have left one behind.
        DataDirectory.delete(checkpoint);
        this.acknowledged = host.checkpoint(checkpoint);
    }

    void writeTo(OutputStream out, ShopFile shop) throws IOException {
        if (!unclaimed.getAndSet(false)) {
            return;
        }
        // Beside the writing, since a connection that was silent for so long would be closed.
        CompletableFuture<Void> verified = CompletableFuture.runAsync(() -> host.verify(checkpoint, acknowledged));
        try {
            Archive.write(shop, checkpoint, new Archive.Contents(acknowledged), verified, out);
        } finally {
            verified.exceptionally(reportedAbove -> null).join();
            finish();
        }
    }

    /** For a client that has left. It does nothing once the writing has begun. */
    void abandon() {
        if (unclaimed.getAndSet(false)) {
            finish();
        }
    }

    private void finish() {
        try {
            DataDirectory.delete(checkpoint);
        } finally {
            onFinish.run();
        }
    }
}
