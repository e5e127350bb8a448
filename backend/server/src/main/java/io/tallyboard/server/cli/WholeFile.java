package io.tallyboard.server.cli;

import io.tallyboard.server.data.DataDirectory;
import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A file that gets its name only once it is whole and on disk. Like every temporary file, only its owner can read it. */
final class WholeFile {
    interface Content {
        void writeTo(Path draft) throws IOException, InterruptedException;
    }

    private WholeFile() {}

    /** {@code naming} is as for {@link Files#move}. */
    static void write(Path file, Content content, CopyOption... naming) throws IOException, InterruptedException {
        Path folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
        if (!Files.isDirectory(folder)) {
            throw new CommandFailed("there is no folder " + folder);
        }
        if (!Files.isWritable(folder)) {
            throw new CommandFailed("no permission to write in " + folder);
        }
        Path draft = Files.createTempFile(folder, ".tallyboard-", ".part");
        draft.toFile().deleteOnExit();
        content.writeTo(draft);
        DataDirectory.sync(draft);
        Files.move(draft, file, naming);
        DataDirectory.sync(folder);
    }
}
