package io.tallyboard.server.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tallyboard.core.json.Json;
import io.tallyboard.server.node.StartRefused;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a server keeps everything. What it creates there only the owner can read. */
public record DataDirectory(Path root) {
    /** Creates the directory if need be, and keeps other servers out until the channel is closed or this process ends. */
    public FileChannel lock() {
        try {
            createPrivate(root);
            FileChannel channel = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw new StartRefused(
                        "another server is already using " + root + "; stop it, or choose another --data");
            }
            return channel;
        } catch (IOException e) {
            throw new StartRefused("cannot use " + root + " as the data directory: " + reasonOf(e));
        }
    }

    /** In plain words. For the commonest failures Java's own message is only the file's name. */
    public static String reasonOf(Exception failure) {
        if (failure.getCause() instanceof IOException cause) {
            return reasonOf(cause);
        }
        if (failure instanceof AccessDeniedException denied) {
            return "no permission for " + denied.getFile();
        }
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (failure instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " is a file";
        }
        return String.valueOf(failure.getMessage());
    }

    /** A folder inside, created if need be. */
    public Path folder(String name) {
        try {
            return createPrivate(root.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A JSON file's content, or null if there is no such file. */
    public <T> @Nullable T read(String name, Class<T> type) {
        Path file = root.resolve(name);
        try {
            return Files.exists(file) ? Json.MAPPER.readValue(file.toFile(), type) : null;
        } catch (IOException e) {
            // The parser's message could quote a token.
            throw new StartRefused("cannot read " + file + ": it is damaged, or belongs to another user");
        }
    }

    /** Replaces a JSON file, as {@link #writeBytes} does. */
    public void write(String name, Object content) {
        writeBytes(name, (Json.MAPPER.valueToTree(content).toPrettyString() + "\n").getBytes(UTF_8));
    }

    /** Replaces a file durably. A crash leaves the old content or the new. */
    public void writeBytes(String name, byte[] content) {
        try {
            Path draft = Files.createTempFile(root, name, ".tmp");
            try {
                Files.write(draft, content, WRITE, SYNC);
                Files.move(draft, root.resolve(name), ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            sync(root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a file's content, or a folder's list of files, survive a power cut. */
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ)) {
            channel.force(true);
        }
    }

    /** Deletes a file, or a folder with all that is in it. */
    public static void delete(Path path) {
        if (!Files.exists(path)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path createPrivate(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        return Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
}
