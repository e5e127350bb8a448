package io.tallyboard.files.table;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A file, gzipped or not, that can be read several times over. Its kind is told by its content, never by its name. */
public final class InputFile {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int HEAD_CHARS = 1 << 17;
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] ZIP = {'P', 'K', 3, 4};
    private static final byte[] OLD_EXCEL = {(byte) 0xd0, (byte) 0xcf, 0x11, (byte) 0xe0};
    /** A comment or a code fence before it does not make JSON a table, only broken JSON. */
    private static final Pattern JSON_START =
            Pattern.compile("(\\s*(#|//|```).*\\R){0,20}\\s*(\\{\\s*[\"}]|\\[\\s*[{\\]])");

    private static final Pattern HELD_PART = Pattern.compile("(?i)(sharedStrings|styles|workbook)[^/]*\\.xml$");
    private static final long HEAP_PER_GZIPPED_WORKBOOK_BYTE = 20;

    private final Path path;
    private final Charset encoding;
    private final DoubleConsumer progress;

    public InputFile(Path path, Charset encoding) {
        this(path, encoding, share -> {});
    }

    /** @param progress told what share of the file has been read, from 0 to 1, on each pass over it */
    public InputFile(Path path, Charset encoding, DoubleConsumer progress) {
        if (!Files.isRegularFile(path)) {
            throw new FileProblem(
                    Files.exists(path)
                            ? path + " is a folder or a pipe; give a file."
                            : "There is no file " + path + ".");
        }
        this.path = path;
        this.encoding = encoding;
        this.progress = progress;
    }

    public boolean isJson() {
        if (isWorkbook()) {
            return false;
        }
        return JSON_START.matcher(head()).lookingAt();
    }

    /** About the heap that reading it takes, beyond what any file does: a workbook's texts are held in memory. */
    public long heapBytes() {
        if (!isWorkbook()) {
            return 0;
        }
        try {
            if (isGzipped()) {
                // The archive itself is then held too, and its directory cannot be reached sooner.
                return HEAP_PER_GZIPPED_WORKBOOK_BYTE * Files.size(path);
            }
            try (ZipFile parts = new ZipFile(path.toFile())) {
                long held = parts.stream()
                        .filter(part -> HELD_PART.matcher(part.getName()).find())
                        .mapToLong(ZipEntry::getSize)
                        .sum();
                return held * 5 / 2;
            }
        } catch (IOException e) {
            throw SheetTable.unreadable(e);
        }
    }

    boolean isWorkbook() {
        try (InputStream in = bytes()) {
            byte[] start = in.readNBytes(ZIP.length);
            if (Arrays.equals(start, OLD_EXCEL)) {
                throw new FileProblem("This is an .xls workbook, or one with a password. Save it as .xlsx or CSV.");
            }
            return Arrays.equals(start, ZIP);
        } catch (IOException e) {
            throw problem(e);
        }
    }

    /** The start of the text, in whole lines, for working out its layout. */
    String head() {
        try (Reader in = text()) {
            CharBuffer head = CharBuffer.allocate(HEAD_CHARS);
            boolean more = true;
            while (more && head.hasRemaining()) {
                more = in.read(head) >= 0;
            }
            String text = head.flip().toString();
            int lastLineEnd = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
            return more && lastLineEnd > 0 ? text.substring(0, lastLineEnd + 1) : text;
        } catch (IOException e) {
            throw problem(e);
        }
    }

    /** The text, less its byte-order mark. Bytes that the encoding does not allow make a read throw. */
    Reader text() throws IOException {
        Reader text = new BufferedReader(new InputStreamReader(bytes(), encoding.newDecoder()));
        try {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            text.close();
            throw e;
        }
    }

    InputStream bytes() throws IOException {
        InputStream stored = new BufferedInputStream(new Counted(), BUFFER_BYTES);
        return isGzipped() ? new GZIPInputStream(stored, BUFFER_BYTES) : stored;
    }

    boolean isGzipped() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(GZIP.length), GZIP);
        }
    }

    Path path() {
        return path;
    }

    FileProblem problem(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new FileProblem("The file is not " + encoding + " text. Name its encoding with --encoding,"
                    + " such as windows-1252, GB18030, Shift_JIS or UTF-16.");
        }
        return new FileProblem("The file cannot be read to its end: " + cause);
    }

    private final class Counted extends FilterInputStream {
        private final long size = Files.size(path);
        private long done;

        Counted() throws IOException {
            super(Files.newInputStream(path));
        }

        @Override
        public int read(byte[] into, int start, int length) throws IOException {
            int count = in.read(into, start, length);
            if (count > 0) {
                done += count;
                progress.accept((double) done / size);
            }
            return count;
        }
    }
}
