package io.tallyboard.server.limits;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.server.TestServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** WebSockets that are only held open, and so are cheap enough to have thousands of. */
final class Crowd implements AutoCloseable {
    static final int LET_IN = 0;
    static final int TRY_AGAIN_LATER = 1013;

    private static final int CLOSE_FRAME = 0x88;
    private static final int END_OF_HEADERS = 0x0d0a0d0a;

    private final URI server;
    private final List<Socket> sockets = new ArrayList<>();

    Crowd(TestServer server) {
        this.server = URI.create(server.url());
    }

    /** Returns once each has had its first message. */
    void addViewers(int count, IntFunction<String> query) throws IOException {
        List<DataInputStream> added = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            added.add(open("/ws/dashboard" + query.apply(i)));
        }
        for (DataInputStream viewer : added) {
            assertThat(verdictOf(viewer)).isEqualTo(LET_IN);
        }
    }

    DataInputStream open(String path) throws IOException {
        Socket socket = new Socket(server.getHost(), server.getPort());
        sockets.add(socket);
        socket.setSoTimeout(120_000);
        String request = String.join(
                "\r\n",
                "GET " + path + " HTTP/1.1",
                "Host: " + server.getAuthority(),
                "Authorization: Bearer " + TestServer.ADMIN,
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
                "\r\n");
        socket.getOutputStream().write(request.getBytes(US_ASCII));
        DataInputStream in = new DataInputStream(socket.getInputStream());
        assertThat(new String(in.readNBytes(12), US_ASCII)).isEqualTo("HTTP/1.1 101");
        for (int last = 0; last != END_OF_HEADERS; ) {
            last = (last << 8) | in.readUnsignedByte();
        }
        return in;
    }

    /** Waits for the first frame: {@link #LET_IN} for a message, or else the code that it was closed with. */
    static int verdictOf(DataInputStream socket) throws IOException {
        if (socket.readUnsignedByte() != CLOSE_FRAME) {
            return LET_IN;
        }
        socket.skipNBytes(1);
        return socket.readUnsignedShort();
    }

    static List<DataInputStream> heardOn(List<DataInputStream> sockets) throws IOException {
        List<DataInputStream> heard = new ArrayList<>();
        for (DataInputStream socket : sockets) {
            if (socket.available() > 0) {
                heard.add(socket);
            }
        }
        return heard;
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
