package io.tallyboard.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.ByteWriter;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** An id or name of an {@link EventDraft}: trimmed, NFC-normalised UTF-8. Empty means absent. */
public final class TextField {
    private final String name;
    private final int maxLength;
    private byte[] utf8 = new byte[48];
    private int size;

    TextField(String name, int maxLength) {
        this.name = name;
        this.maxLength = maxLength;
    }

    public void set(char[] text, int start, int length) {
        if (!copyIfPlain(text, start, length)) {
            set(new String(text, start, length));
        }
    }

    void set(byte[] text, int start, int length) {
        int allBits = 0;
        for (int i = start; i < start + length; i++) {
            allBits |= text[i];
        }
        boolean fits = length <= Math.min(utf8.length, maxLength);
        if (length == 0 || (fits && allBits >= 0 && text[start] > ' ' && text[start + length - 1] > ' ')) {
            System.arraycopy(text, start, utf8, 0, length);
            size = length;
        } else {
            set(new String(text, start, length, UTF_8));
        }
    }

    public void set(@Nullable String text) {
        byte[] cleaned =
                text == null ? new byte[0] : clean(name, text, maxLength).getBytes(UTF_8);
        if (cleaned.length > utf8.length) {
            utf8 = new byte[cleaned.length];
        }
        System.arraycopy(cleaned, 0, utf8, 0, cleaned.length);
        size = cleaned.length;
    }

    /** The form in which names are stored, and so compared. */
    public static String clean(String field, String text, int maxLength) {
        String cleaned = Normalizer.normalize(trim(text), Normalizer.Form.NFC);
        if (cleaned.codePointCount(0, cleaned.length()) > maxLength) {
            throw new InvalidField(field, "must be at most " + maxLength + " characters long");
        }
        for (int i = 0; i < cleaned.length(); ) {
            int codePoint = cleaned.codePointAt(i);
            // UTF-8 would turn half a surrogate pair into "?", and two different ids into one.
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new InvalidField(field, "is not valid Unicode: it holds half of a surrogate pair");
            }
            i += Character.charCount(codePoint);
        }
        return cleaned;
    }

    public @Nullable String value() {
        return size == 0 ? null : new String(utf8, 0, size, UTF_8);
    }

    boolean isPresent() {
        return size > 0;
    }

    int sizeInBytes() {
        return size;
    }

    void writeTo(ByteWriter out) {
        out.writeText(utf8, 0, size);
    }

    void clear() {
        size = 0;
    }

    /** Short ASCII with nothing to trim is already in its stored form. */
    private boolean copyIfPlain(char[] text, int start, int length) {
        if (length == 0 || length > Math.min(utf8.length, maxLength)) {
            return false;
        }
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            char c = text[start + i];
            allBits |= c;
            utf8[i] = (byte) c;
        }
        boolean plain = allBits < 0x80 && utf8[0] > ' ' && utf8[length - 1] > ' ';
        size = plain ? length : 0;
        return plain;
    }

    /** Unlike {@link String#strip}, this takes no-break spaces too, which spreadsheets leave behind. */
    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
