package io.tallyboard.server.ledger;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** What disks and people do to files. */
public enum Damage {
    DELETED,
    EMPTIED,
    CUT_IN_HALF,
    BIT_FLIPPED;

    public void applyTo(Path path) throws IOException {
        if (this == DELETED) {
            Files.delete(path);
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            long middle = file.length() / 2;
            if (this == BIT_FLIPPED) {
                file.seek(middle);
                int old = file.read();
                file.seek(middle);
                file.write(old ^ 0x10);
            } else {
                file.setLength(this == EMPTIED ? 0 : middle);
            }
        }
    }

    /** The largest file in the folder whose name has this part. */
    static Path largest(Path folder, String part) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().contains(part))
                    .max(Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
        }
    }

    public static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path entry : tree.toList()) {
                Files.copy(entry, to.resolve(from.relativize(entry)));
            }
        }
        return to;
    }
}
