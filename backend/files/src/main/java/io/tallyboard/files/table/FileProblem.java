package io.tallyboard.files.table;

import java.util.List;

/** Something about a file as a whole that stops it being read. The message names the cause and the way out. */
public final class FileProblem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> columns;

    public FileProblem(String message) {
        this(message, List.of());
    }

    public FileProblem(String message, List<String> columns) {
        super(message, null, false, false);
        this.columns = columns;
    }

    /** The file's columns, if reading got as far as finding them. */
    public List<String> columns() {
        return columns;
    }
}
