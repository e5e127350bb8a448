package io.tallyboard.server.live;

import io.quarkus.arc.Unremovable;
import io.quarkus.websockets.next.OnError;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.inject.Singleton;
import java.io.IOException;
import org.jboss.logging.Logger;

/** Viewers vanish all the time, as laptops close and networks change. On any socket, that is no error of the server's. */
@Unremovable
@Singleton
public class BrokenSockets {
    private static final Logger LOG = Logger.getLogger(BrokenSockets.class);

    @OnError
    @NonBlocking
    void vanished(IOException cause) {
        LOG.debugf("A viewer's connection broke: %s", cause.getMessage());
    }
}
