package io.tallyboard.server.dashboard;

import io.tallyboard.core.dashboard.Dashboard;
import org.jspecify.annotations.Nullable;

/** A bean that adds one key to the dashboard's JSON. The view role sees it. */
public interface DashboardPart {
    String key();

    /** Asked for each push, so it must be quick. */
    @Nullable
    Object value(Dashboard dashboard);
}
