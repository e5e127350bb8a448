package io.tallyboard.server.dashboard;

import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.dashboard.Dashboard;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;

/** Names the build of the page that this server serves, so that an open page can tell when to load itself again. */
@Singleton
class BuildPart implements DashboardPart {
    private final String build;

    BuildPart() throws IOException {
        // The page names its scripts and styles by their hashes, so it changes whenever they do.
        try (InputStream page = BuildPart.class.getResourceAsStream("/META-INF/resources/index.html")) {
            byte[] html = page == null ? new byte[0] : page.readAllBytes();
            build = Long.toHexString(Bytes.hash(html, 0, html.length));
        }
    }

    @Override
    public String key() {
        return "build";
    }

    @Override
    public Object value(Dashboard dashboard) {
        return build;
    }
}
