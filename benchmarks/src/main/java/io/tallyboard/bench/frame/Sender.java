package io.tallyboard.bench.frame;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Iterator;

/**
 * A lean HTTP client, since it shares the cores with the server. Each connection sends its next request when its last is
 * answered. Every answer must be 200.
 */
public final class Sender {
    private static final String LENGTH = "content-length: ";

    private Sender() {}

    /** Returns the seconds from the first request to the last answer. */
    public static double send(InetSocketAddress server, int connections, Iterable<ByteBuffer[]> requests)
            throws IOException {
        Iterator<ByteBuffer[]> remaining = requests.iterator();
        try (Selector selector = Selector.open()) {
            Connection[] all = new Connection[connections];
            for (int i = 0; i < connections; i++) {
                all[i] = new Connection(server, selector, remaining);
            }
            long start = System.nanoTime();
            int busy = 0;
            for (Connection connection : all) {
                busy += connection.sendNext() ? 1 : 0;
            }
            while (busy > 0) {
                selector.select();
                for (SelectionKey key : selector.selectedKeys()) {
                    busy -= ((Connection) key.attachment()).goOn() ? 0 : 1;
                }
                selector.selectedKeys().clear();
            }
            return Bench.secondsSince(start);
        }
    }

    private static final class Connection {
        private final SocketChannel channel;
        private final SelectionKey key;
        private final Iterator<ByteBuffer[]> requests;
        private final ByteBuffer answer = ByteBuffer.allocate(8 * 1024);
        private ByteBuffer[] sending = {};

        Connection(InetSocketAddress server, Selector selector, Iterator<ByteBuffer[]> requests) throws IOException {
            this.requests = requests;
            channel = SocketChannel.open(server).setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false);
            key = channel.register(selector, SelectionKey.OP_READ, this);
        }

        /** Returns false, having closed the connection, when no request is left. */
        boolean sendNext() throws IOException {
            if (!requests.hasNext()) {
                channel.close();
                return false;
            }
            ByteBuffer[] request = requests.next();
            sending = new ByteBuffer[] {request[0].duplicate(), request[1].duplicate()};
            write();
            return true;
        }

        boolean goOn() throws IOException {
            if (key.isWritable()) {
                write();
                return true;
            }
            Bench.check(channel.read(answer) >= 0, "the server closed a connection");
            String text = new String(answer.array(), 0, answer.position(), US_ASCII);
            if (!isWhole(text)) {
                return true;
            }
            if (!text.startsWith("HTTP/1.1 200")) {
                throw new IOException("the server answered " + text);
            }
            answer.clear();
            return sendNext();
        }

        private void write() throws IOException {
            channel.write(sending);
            boolean more = sending[0].hasRemaining() || sending[1].hasRemaining();
            key.interestOps(more ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
        }

        private boolean isWhole(String text) {
            int headEnd = text.indexOf("\r\n\r\n");
            if (headEnd < 0) {
                return false;
            }
            int lengthAt = text.indexOf(LENGTH) + LENGTH.length();
            int length = Integer.parseInt(text, lengthAt, text.indexOf('\r', lengthAt), 10);
            return text.length() >= headEnd + 4 + length || !answer.hasRemaining();
        }
    }
}
