package io.tallyboard.files.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** How large a gzipped file or a workbook turns out to be, found without holding any of it. Other files count as empty. */
public final class Unzipped {
    private static final Pattern CELL_PART = Pattern.compile("(?i)xl/(worksheets/|sharedStrings).*\\.xml");

    private final long enough;
    private final byte[] buffer = new byte[1 << 16];
    private long bytes;
    private long longestText;

    private Unzipped(long enough) {
        this.enough = enough;
    }

    /** It stops counting once it is past {@code enough} bytes. */
    public static Unzipped measure(InputFile file, long enough) {
        Unzipped unzipped = new Unzipped(enough);
        boolean workbook = file.isWorkbook();
        try {
            if (file.isGzipped()) {
                unzipped.add(file.bytes(), false);
            } else if (workbook) {
                unzipped.addParts(file);
            }
        } catch (IOException e) {
            throw workbook ? SheetTable.unreadable(e) : file.problem(e);
        }
        return unzipped;
    }

    public long bytes() {
        return bytes;
    }

    /** The most bytes between two tags of a workbook's cells. Its reader holds each such text whole. */
    public long longestText() {
        return longestText;
    }

    private void addParts(InputFile workbook) throws IOException {
        try (ZipFile parts = new ZipFile(workbook.path().toFile())) {
            for (ZipEntry part : Collections.list(parts.entries())) {
                add(
                        parts.getInputStream(part),
                        CELL_PART.matcher(part.getName()).matches());
            }
        }
    }

    private void add(InputStream part, boolean holdsCells) throws IOException {
        try (part) {
            long text = 0;
            for (int count = part.read(buffer); count >= 0 && bytes <= enough; count = part.read(buffer)) {
                bytes += count;
                for (int i = 0; holdsCells && i < count; i++) {
                    text = buffer[i] == '<' ? 0 : text + 1;
                    longestText = Math.max(longestText, text);
                }
            }
        }
    }
}
