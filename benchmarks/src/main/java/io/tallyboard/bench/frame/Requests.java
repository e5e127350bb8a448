package io.tallyboard.bench.frame;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** HTTP requests as bytes, made before the clock starts. */
public final class Requests {
    private static final int MAPPED_BYTES = 1 << 30;
    private static final int LEAST_LINES = 1_000;
    private static final int MOST_LINES = 5_000;

    private Requests() {}

    public static ByteBuffer[] of(String method, String path, ByteBuffer body) {
        String head = """
                %s %s HTTP/1.1\r
                Host: localhost\r
                Authorization: Bearer %s\r
                Content-Type: application/x-ndjson\r
                Content-Length: %d\r
                \r
                """.formatted(method, path, Product.TOKEN, body.remaining());
        return new ByteBuffer[] {ByteBuffer.wrap(head.getBytes(US_ASCII)), body};
    }

    public static ByteBuffer[] orders(ByteBuffer ndjson) {
        return of("POST", "/api/orders", ndjson);
    }

    /** An NDJSON file, in batches of 1,000 to 5,000 lines. */
    public static List<ByteBuffer[]> batchesOf(Path file) throws IOException {
        List<ByteBuffer[]> requests = new ArrayList<>();
        Random sizes = new Random(1);
        try (FileChannel channel = FileChannel.open(file)) {
            for (long offset = 0; offset < channel.size(); ) {
                long length = Math.min(MAPPED_BYTES, channel.size() - offset);
                ByteBuffer mapped = channel.map(FileChannel.MapMode.READ_ONLY, offset, length);
                int start = 0;
                int end = skipLines(mapped, start, sizes.nextInt(LEAST_LINES, MOST_LINES + 1));
                while (end > start) {
                    requests.add(orders(mapped.slice(start, end - start)));
                    start = end;
                    end = skipLines(mapped, start, sizes.nextInt(LEAST_LINES, MOST_LINES + 1));
                }
                offset += start;
            }
        }
        return requests;
    }

    /** Where the last whole one of the next {@code count} lines ends. */
    private static int skipLines(ByteBuffer bytes, int start, int count) {
        int end = start;
        int lines = 0;
        for (int at = start; at < bytes.limit() && lines < count; at++) {
            if (bytes.get(at) == '\n') {
                end = at + 1;
                lines++;
            }
        }
        return end;
    }
}
