package io.tallyboard.server.web;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A request's body as a temporary file, for readers that go over it more than once. Closing deletes it. */
public record Upload(Path file) implements Closeable {
    /** The most that a route takes, and what its 413 says. */
    public record Limit(long bytes, String refusal) {
        private void check(long size) {
            if (size > bytes) {
                throw new Problem(413, refusal);
            }
        }
    }

    /** It blocks. */
    public static Upload of(InputStream body, long declaredBytes, Limit limit) throws IOException {
        limit.check(declaredBytes);
        Upload upload = new Upload(Files.createTempFile("tallyboard-upload-", null));
        try (OutputStream out = Files.newOutputStream(upload.file)) {
            byte[] buffer = new byte[1 << 16];
            long size = 0;
            for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
                size += count;
                limit.check(size);
                out.write(buffer, 0, count);
            }
            return upload;
        } catch (IOException | RuntimeException e) {
            upload.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
