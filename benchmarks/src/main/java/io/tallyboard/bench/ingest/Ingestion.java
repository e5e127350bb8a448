package io.tallyboard.bench.ingest;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Sender;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The timed part of the dashboard job. */
public final class Ingestion {
    public static final long LINES = 10_000_000;
    /** The last minute of the generated orders. */
    static final String LAST_MINUTE = "2026-11-11T11:59:00Z";

    private static final int CONNECTIONS = 16;

    private Ingestion() {}

    /** The seconds from the first request until the dashboard has been read with all of it. */
    public static double time(Product product, List<ByteBuffer[]> batches) throws IOException {
        long start = System.nanoTime();
        Sender.send(product.address(), CONNECTIONS, batches);
        product.fetch("/api/dashboard?at=" + LAST_MINUTE);
        return Bench.secondsSince(start);
    }
}
