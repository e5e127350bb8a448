package io.tallyboard.server.web;

import io.tallyboard.files.table.InputFile;
import io.tallyboard.files.table.Unzipped;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A request's body as a temporary file, for readers that go over it more than once. Closing deletes it. */
public record Upload(Path file) implements Closeable {
    private static final long MAX_UNZIPPED_BYTES = 4L << 30;
    private static final long MAX_CELL_BYTES = 4L << 20;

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
            for (int count = read(body, buffer); count >= 0; count = read(body, buffer)) {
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

    /** A sender that hangs up is no error of the server's. */
    private static int read(InputStream body, byte[] buffer) {
        try {
            return body.read(buffer);
        } catch (IOException e) {
            throw new Problem(400, "The request was cut short.");
        }
    }

    /** A small file may unzip to more than the disk or the heap holds. */
    static void checkUnzipped(InputFile file) {
        Unzipped unzipped = Unzipped.measure(file, MAX_UNZIPPED_BYTES);
        if (unzipped.bytes() > MAX_UNZIPPED_BYTES) {
            throw new Problem(413, "The file unzips to over 4 GB. `tallyboard import` takes order files of any size.");
        }
        if (unzipped.longestText() > MAX_CELL_BYTES) {
            throw new Problem(413, "The workbook has a cell of over 4 MB.");
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
