package io.tallyboard.bench.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Product;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** Thousands of WebSocket viewers on one thread. They read every byte, and decode only enough to spot an update. */
final class Crowd implements AutoCloseable {
    private static final String HANDSHAKE = """
            GET /ws/dashboard HTTP/1.1\r
            Host: localhost\r
            Authorization: Bearer %s\r
            Upgrade: websocket\r
            Connection: Upgrade\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            Sec-WebSocket-Version: 13\r
            \r
            """.formatted(Product.TOKEN);
    private static final int PATIENCE_SECONDS = 120;

    private final Selector selector = Selector.open();
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final int size;
    private String lastUpdate = "";

    Crowd(InetSocketAddress server, int size) throws IOException {
        this.size = size;
        for (int i = 0; i < size; i++) {
            SocketChannel channel = SocketChannel.open(server);
            channel.write(ByteBuffer.wrap(HANDSHAKE.getBytes(ISO_8859_1)));
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        }
        awaitAll("snapshot");
    }

    /** Returns when every viewer has been sent this text. */
    void awaitAll(String text) throws IOException {
        Set<SelectionKey> served = new HashSet<>();
        readUntil(() -> served.size() == size, (viewer, read) -> {
            if (read.contains(text)) {
                served.add(viewer);
                lastUpdate = read.substring(read.lastIndexOf("{\"type\""));
            }
        });
    }

    /** The message that the last viewer was waiting for. */
    byte[] lastUpdate() {
        return lastUpdate.getBytes(ISO_8859_1);
    }

    void watchUntil(BooleanSupplier done) throws IOException {
        readUntil(done, (viewer, read) -> {});
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }

    private void readUntil(BooleanSupplier done, BiConsumer<SelectionKey, String> onRead) throws IOException {
        long start = System.nanoTime();
        while (!done.getAsBoolean()) {
            Bench.check(Bench.secondsSince(start) < PATIENCE_SECONDS, "the viewers waited in vain");
            selector.select(10);
            for (SelectionKey viewer : selector.selectedKeys()) {
                Bench.check(((SocketChannel) viewer.channel()).read(buffer.clear()) >= 0, "a viewer was cut off");
                onRead.accept(viewer, new String(buffer.array(), 0, buffer.position(), ISO_8859_1));
            }
            selector.selectedKeys().clear();
        }
    }
}
